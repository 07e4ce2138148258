use bblit::prelude::*;

bblit::include_assets!();

fn main() -> Result<(), bblit_desktop::Error> {
    let mut game = Game::new(assets::PACK)?;
    game.cx().set_background(Rgb::hex(0x29366f))?;
    let hero = game.spawn(Sprite::new(assets::HERO).at(152.0, 112.0).playing(assets::HERO_WALK));
    game.each_tick(move |cx| {
        let hero = &mut cx.sprites[hero];
        hero.velocity = cx.controls.direction() * 2.0;
        hero.face(hero.velocity.x);
    });
    bblit_desktop::run(game)
}
