//! Properties that only a class's definition holds.

use bblit_pack::map::{Attributes, Value};

use super::*;

const PROJECT: &str = r##"{"folders":["."],"propertyTypes":[
    {"name":"Bat","type":"class","members":[
        {"name":"speed","type":"float","value":1.5},
        {"name":"hits","type":"int","value":3},
        {"name":"mood","type":"string","propertyType":"Mood","value":"calm"},
        {"name":"loot","type":"class","propertyType":"Loot","value":{"weight":2}}]},
    {"name":"Mood","type":"enum","storageType":"string","values":["calm","cross"]},
    {"name":"Loot","type":"class","members":[
        {"name":"gold","type":"int","value":10},
        {"name":"tint","type":"color","value":"#ff102030"},
        {"name":"weight","type":"float","value":0.5}]},
    {"name":"Wall","type":"class","members":[{"name":"solid","type":"bool","value":true}]},
    {"name":"Front","type":"class","members":[{"name":"priority","type":"int","value":7}]}]}"##;

#[test]
fn a_project_above_the_map_gives_every_kind_of_owner_its_defaults() {
    let folder = Folder::new();
    folder.write("game.tiled-project", PROJECT);
    let map = "<map class='Loot' width='1' height='1' tilewidth='2' tileheight='2'>
        <tileset firstgid='1' tilewidth='2' tileheight='2'>
            <image source='../t.png'/><tile id='0' type='Wall'/>
        </tileset>
        <objectgroup class='Front'>
            <object type='Bat'><properties>
                <property name='hits' type='int' value='9'/>
                <property name='loot' type='class' propertytype='Loot'><properties>
                    <property name='gold' type='int' value='1'/>
                </properties></property>
                <property name='spare' type='class' propertytype='Loot'/>
            </properties></object>
            <object gid='1'/>
        </objectgroup></map>";
    let compiled = Compiled::from(folder.read("levels/1.tmx", map).unwrap());
    assert!(compiled.files.iter().any(|file| file.ends_with("game.tiled-project")));

    let map = view(&compiled);
    assert_eq!(map.properties.int("gold"), Some(10));
    assert_eq!(map.tiles.get(1).unwrap().attributes, Attributes::SOLID);
    assert_eq!(map.layers.iter().next().unwrap().settings.priority, 7);
    let [bat, wall] = Vec::from_iter(map.objects().map(|it| it.properties)).try_into().unwrap();
    assert!(wall.flag("solid"));
    for (name, value) in [
        ("speed", Value::Float(1.5)),
        ("hits", Value::Int(9)),
        ("mood", Value::Text("calm")),
        ("loot.gold", Value::Int(1)),
        ("loot.weight", Value::Float(2.0)),
        ("loot.tint", Value::Color([0x10, 0x20, 0x30, 255])),
        ("spare.weight", Value::Float(0.5)),
    ] {
        assert_eq!(bat.value(name), Some(value), "{name}");
    }
}

#[test]
fn the_older_object_types_are_read_too() {
    let xml = "<objecttypes><objecttype name='Bat' color='#a0a0a4'>
        <property name='hits' type='int' default='3'/></objecttype></objecttypes>";
    let json = r#"[{"name":"Bat","properties":[{"name":"hits","type":"int","value":3}]}]"#;
    let project = r#"{"objectTypesFile":"kinds/all.xml"}"#;
    for files in [
        &[("objecttypes.xml", xml)][..],
        &[("objecttypes.json", json)],
        &[("kinds/all.xml", xml), ("old.tiled-project", project)],
    ] {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| _ = folder.write(name, text));
        let compiled = folder.compile(tmx("<objectgroup><object type='Bat'/></objectgroup>"));
        let compiled = compiled.unwrap();
        assert_eq!(view(&compiled).objects().next().unwrap().properties.int("hits"), Some(3));
    }
}

#[test]
fn classes_that_hold_one_another_end_and_those_that_multiply_are_refused() {
    let class = |name: u32, inner: u32| {
        let member =
            |key| format!(r#"{{"name":"{key}","type":"class","propertyType":"c{inner}"}}"#);
        let own = r#"{"name":"n","type":"int","value":1}"#;
        format!(r#"{{"name":"c{name}","members":[{own},{},{}]}}"#, member("a"), member("b"))
    };
    let compile = |classes: Vec<String>| {
        let project = format!(r#"{{"propertyTypes":[{}]}}"#, classes.join(","));
        Folder::new().write("a.tiled-project", project).compile(tmx(""))
    };
    assert!(compile(vec![class(0, 1), class(1, 0)]).is_ok());
    let problem = compile((0..40).map(|n| class(n, n + 1)).collect()).unwrap_err().to_string();
    assert!(problem.contains("limit of 4096 members") && problem.contains("a.tiled-project"));
}
