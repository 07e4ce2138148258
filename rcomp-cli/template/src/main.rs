use bblit::prelude::*;

bblit::include_assets!();

const SPEED: f32 = 1.5;
const COIN: u32 = kind::user(0);

fn main() -> Result<(), bblit_desktop::Error> {
    bblit_desktop::run(game()?)
}

fn game() -> Result<Game, Error> {
    let config = Config {
        title: env!("CARGO_PKG_NAME"),
        size: Size::new(240, 160),
        ..Config::default()
    };
    let mut game = Game::with(assets::PACK, config, ())?;
    game.open(Level::new)?;
    Ok(game)
}

struct Level {
    hero: SpriteId,
    score: u32,
    ink: u8,
}

impl Level {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.set_background(Rgb::hex(0x29366f))?;
        for (x, y) in [(170.0, 78.0), (50.0, 40.0), (70.0, 120.0)] {
            let coin = Sprite::new(assets::COIN).playing(assets::COIN_SPIN);
            cx.spawn(coin.at(x, y).colliding(COIN, 0));
        }
        let hero = Sprite::new(assets::HERO).at(112.0, 72.0);
        Ok(Self {
            hero: cx.spawn(hero.colliding(kind::PLAYER, COIN)),
            score: 0,
            ink: cx.color(Rgb::WHITE)?,
        })
    }
}

impl Scene for Level {
    type Game = ();
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        let (direction, screen) = (cx.controls.direction(), cx.screen().size());
        let room = Vec2::new(screen.w as f32 - 16.0, screen.h as f32 - 16.0);

        let hero = &mut cx.sprites[cx.scene.hero];
        hero.position = (hero.position + direction * SPEED).clamp(Vec2::ZERO, room);
        hero.face(direction.x);
        if direction == Vec2::ZERO {
            cx.keep_playing(cx.scene.hero, assets::HERO_IDLE);
        } else {
            cx.keep_playing(cx.scene.hero, assets::HERO_WALK);
        }

        for coin in cx.contacts.of(cx.scene.hero) {
            let place = Vec2::new(cx.rng.range(8.0..room.x), cx.rng.range(16.0..room.y));
            cx.sprites[coin.other].teleport(place);
            cx.scene.score += 1;
            cx.sound.play(assets::DING);
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, _: &View<Self>) {
        canvas.text(format_args!("Coins: {}", self.score), (4, 4), self.ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_into_a_coin_scores() -> Result<(), Error> {
        let mut game = game()?;
        for _ in 0..32 {
            game.tick(Button::Right.into())?;
        }
        assert_eq!(game.scene::<Level>().map(|level| level.score), Some(1));
        Ok(())
    }
}
