//! Where a new game gets bblit from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;
use toml::Value;

use crate::{Problem, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const HOW_TO_NAME_ONE: &str =
    "`--bblit` takes the folder of a bblit checkout, a git URL, or a version such as 0.1";

/// A source of the bblit crates, as cargo understands them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Checkout(PathBuf),
    /// `reference` is a key and its value, such as `branch` and `next`.
    Git {
        url: String,
        reference: Option<(&'static str, String)>,
    },
    Registry {
        version: String,
        index: Option<String>,
    },
}

impl Source {
    /// Reads the value of `--bblit`.
    pub fn parse(text: &str) -> Result<Self> {
        if text.contains("://") {
            return Ok(Self::git(text));
        }
        if let Some((host, path)) = text.strip_prefix("git@").and_then(|rest| rest.split_once(':'))
        {
            // Cargo doesn't take the scp form that hosts offer for copying.
            return Ok(Self::git(&format!("ssh://git@{host}/{path}")));
        }
        if let Some(checkout) = Self::checkout(Path::new(text)) {
            return Ok(checkout);
        }
        if semver::VersionReq::parse(text).is_ok() {
            return Ok(Self::Registry { version: text.to_owned(), index: None });
        }
        Err(Problem::new(format!("there is no bblit checkout at `{text}`")).help(HOW_TO_NAME_ONE))
    }

    /// The source that the running rcomp was built from.
    pub fn of_this_rcomp() -> Result<Self> {
        // `cargo install` lists what it put in ROOT/bin, and from where, in ROOT/.crates.toml.
        let record = env::current_exe().ok().and_then(|exe| {
            let root = fs::canonicalize(exe).ok()?.ancestors().nth(2)?.to_owned();
            fs::read_to_string(root.join(".crates.toml")).ok()
        });
        match record.as_deref().and_then(Self::installed) {
            Some(source) => Ok(source),
            None => Self::built_in(Path::new(env!("CARGO_MANIFEST_DIR"))),
        }
    }

    /// The git repository or registry that cargo's install record gives for rcomp.
    fn installed(record: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Record {
            v1: BTreeMap<String, Vec<String>>,
        }

        let package = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
        let record: Record = toml::from_str(record).ok()?;
        let id = record.v1.keys().find_map(|key| key.strip_prefix(&package)?.strip_suffix(')'))?;
        let registry = |index: Option<&str>| Self::Registry {
            version: VERSION.into(),
            index: index.map(Into::into),
        };
        match id.split_once('+')? {
            ("git", _) => Some(Self::git(id)),
            ("registry", "https://github.com/rust-lang/crates.io-index") => Some(registry(None)),
            ("registry", index) => Some(registry(Some(index))),
            ("sparse", _) => Some(registry(Some(id))),
            _ => None,
        }
    }

    /// The source of an rcomp that was compiled in `package_dir`.
    fn built_in(package_dir: &Path) -> Result<Self> {
        if let Some(checkout) = package_dir.parent().and_then(Self::checkout) {
            Ok(checkout)
        } else if package_dir.ends_with(format!("{}-{VERSION}", env!("CARGO_PKG_NAME"))) {
            // Only an unpacked .crate file has a folder of that name.
            Ok(Self::Registry { version: VERSION.into(), index: None })
        } else {
            let message = format!(
                "this rcomp was built in {}, which is no longer a checkout",
                package_dir.display()
            );
            Err(Problem::new(message).help(HOW_TO_NAME_ONE))
        }
    }

    fn checkout(folder: &Path) -> Option<Self> {
        let is_checkout = folder.join("backends/desktop/Cargo.toml").is_file();
        dunce::canonicalize(folder).ok().filter(|_| is_checkout).map(Self::Checkout)
    }

    /// Reads `[git+]URL[?branch=NAME][#COMMIT]`. The commit wins, as it is the one that rcomp was built from.
    fn git(id: &str) -> Self {
        let id = id.strip_prefix("git+").unwrap_or(id);
        let (id, commit) = id.split_once('#').map_or((id, None), |(id, commit)| (id, Some(commit)));
        let (url, query) = id.split_once('?').unwrap_or((id, ""));
        let given = |key| Some((key, query.strip_prefix(key)?.strip_prefix('=')?.to_owned()));
        let reference = commit
            .map(|commit| ("rev", commit.to_owned()))
            .or_else(|| ["branch", "tag", "rev"].into_iter().find_map(given));
        Self::Git { url: url.to_owned(), reference }
    }

    /// The TOML keys of a dependency on the crate that a checkout keeps in `folder`.
    pub fn keys(&self, folder: &str) -> String {
        let (main, extra) = match self.clone() {
            Self::Checkout(root) => (("path", root.join(folder).display().to_string()), None),
            Self::Git { url, reference } => (("git", url), reference),
            Self::Registry { version, index } => {
                (("version", version), index.map(|index| ("registry-index", index)))
            }
        };
        let pair = |(key, value)| format!("{key} = {}", Value::String(value));
        [main].into_iter().chain(extra).map(pair).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn installed_from(id: &str) -> Option<String> {
        let record = format!(
            "[v1]\n\"a 1.0.0 (git+https://a#1)\" = []\n\"bblit-rcomp {VERSION} ({id})\" = [\"rcomp\"]"
        );
        Source::installed(&record).map(|source| source.keys("engine"))
    }

    #[test]
    fn the_install_record_names_the_source() {
        let git = installed_from("git+https://example.com/bblit?branch=next#0a1b");
        assert_eq!(git.unwrap(), r#"git = "https://example.com/bblit", rev = "0a1b""#);
        let public = installed_from("registry+https://github.com/rust-lang/crates.io-index");
        assert_eq!(public.unwrap(), format!(r#"version = "{VERSION}""#));
        let private = installed_from("sparse+https://example.com/index/");
        assert!(
            private.unwrap().ends_with(r#"registry-index = "sparse+https://example.com/index/""#)
        );
        assert_eq!(installed_from("path+file:///src/bblit/rcomp-cli"), None);
    }

    #[test]
    fn without_a_record_the_build_folder_names_it() {
        let root = tempfile::tempdir().unwrap();
        assert!(Source::built_in(&root.path().join("rcomp-cli")).is_err());
        let unpacked = Source::built_in(&root.path().join(format!("bblit-rcomp-{VERSION}")));
        assert_eq!(unpacked.unwrap(), Source::parse(VERSION).unwrap());

        fs::create_dir_all(root.path().join("backends/desktop")).unwrap();
        fs::write(root.path().join("backends/desktop/Cargo.toml"), "").unwrap();
        let checkout = Source::built_in(&root.path().join("rcomp-cli")).unwrap();
        assert_eq!(checkout, Source::Checkout(dunce::canonicalize(root.path()).unwrap()));
    }

    #[test]
    fn the_flag_takes_urls_and_versions() {
        let keys = |text| Source::parse(text).unwrap().keys("engine");
        assert_eq!(keys("file:///src/bblit"), r#"git = "file:///src/bblit""#);
        assert_eq!(
            keys("git@example.com:me/bblit.git#v1"),
            r#"git = "ssh://git@example.com/me/bblit.git", rev = "v1""#
        );
        assert_eq!(keys("file:///b?branch=next"), r#"git = "file:///b", branch = "next""#);
        assert_eq!(keys("=0.1.0"), r#"version = "=0.1.0""#);
        assert!(Source::parse("no/such/folder").is_err());
    }

    #[test]
    fn quotes_and_backslashes_in_a_path_stay_text() {
        let root = PathBuf::from(r#"/it's "my"\new"#);
        let table: toml::Table = Source::Checkout(root.clone()).keys("engine").parse().unwrap();
        assert_eq!(table["path"].as_str(), root.join("engine").to_str());
    }
}
