// A 2D game of 320 by 180 pixels, with effects between its sprites. docs/2d.md explains each part.
#include "sprite_screen.h"

#include <mote/effect_library.h>
#include <mote/particle_renderer.h>
#include <mote/window.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "sample_files.h"

namespace {

const SpriteScreen::Sprite pine{"       g       ", "      ggG      ", "     gggGG     ", "    ggggGGG    ",
                                "      gGG      ", "    ggggGGG    ", "   gggggGGGG   ", "  ggggggGGGGG  ",
                                "     ggGGG     ", "   gggggGGGG   ", "  gggggggGGGG  ", " gggggggGGGGGG ",
                                "gggggggggGGGGGG", "      wW       ", "      wW       ", "      wW       "};
const SpriteScreen::Sprite wizard{"    b   ", "   bb   ", "  bbbB  ", "bbbbbBBB", "  s.s.  ", "  ssss y",
                                  " bbhhB w", "bbbhhBsw", "sbbbbB w", " bbbbB w", " bbbBBBw", "  W  W w"};
const SpriteScreen::Sprite logs{"  wW  Ww  ", "r  wwWW  r", "rrWW  wwrr", " rrr rrrr "};

glm::mat4 at(glm::vec2 place, float scale = 1) {
    return {{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}, {place, 0, 1}};
}

class Game {
public:
    Game() {
        screen.palette = {{'g', 0x2f6b4a}, {'G', 0x1f4a3c}, {'w', 0x7a5236}, {'W', 0x4f3426},
                          {'b', 0x5468d4}, {'B', 0x38439a}, {'s', 0xf0c8a0}, {'.', 0x302838},
                          {'h', 0xe8e8f0}, {'y', 0x9ff0ff}, {'r', 0x69707e}};
        world_.spawn(effects_.get("campfire"), at({160, 118}));
        world_.spawn(effects_.get("portal"), at({268, 96}, 0.8F));
        world_.spawn(effects_.get("pixel_sparkle"), at({52, 150}));
    }

    void update(const mote::Input& input, glm::vec2 mouse) {
        time_ += input.seconds;
        hero_ = glm::vec2(160, 120) + glm::vec2(std::cos(time_ * 0.8) * 48, std::sin(time_ * 0.8) * 20);
        const bool isClick = !std::exchange(wasDown_, input.leftButton) && input.leftButton;
        if (isClick) play("pixel_explosion", mouse);
        if (time_ >= nextSpell_) {
            play("healing_aura", hero_);
            play("pixel_explosion", {250, 145});
            nextSpell_ += 4;
        }
        world_.update(input.seconds);
    }

    void draw() {
        screen.begin();
        SpriteScreen::fill({0, 0}, SpriteScreen::size, 0x141a33);
        SpriteScreen::fill({0, 62}, SpriteScreen::size, 0x1c3330);
        for (int i = 0; i < 90; i++)
            SpriteScreen::fill({i * i * 37 % 320, i * 53 % 180}, {i * 53 % 180 < 62 ? 1 : 3, 1},
                               i * 53 % 180 < 62 ? 0x9aa4d0 : 0x2a4a3a);

        std::vector<std::pair<glm::vec2, const SpriteScreen::Sprite*>> sprites{{hero_, &wizard}, {{160, 117}, &logs}};
        for (const glm::vec2 place :
             {glm::vec2(24, 84), {66, 76}, {118, 72}, {204, 78}, {300, 128}, {92, 168}, {286, 176}})
            sprites.emplace_back(place, &pine);
        std::ranges::sort(sprites, {}, [](const auto& sprite) { return sprite.first.y; });

        // Marks on the ground lie under every sprite.
        const mote::DrawOptions options{.pixelSnap = 1, .easesBrightColors = true};
        mote::View view = mote::view2d(SpriteScreen::size);
        view.layers = {-100, -1};
        renderer_.draw(world_, view, options);

        // Before each sprite come the effects that stand further up the screen than its feet.
        view.layers = {0, 100};
        view.sortsByY = true;
        for (const auto& [feet, sprite] : sprites) {
            view.yRange.y = feet.y;
            renderer_.draw(world_, view, options);
            screen.draw(*sprite, feet);
            view.yRange.x = feet.y;
        }
        view.yRange.y = mote::forever;
        renderer_.draw(world_, view, options);
    }

private:
    void play(const char* name, glm::vec2 place) {
        world_.spawn(effects_.get(name), at(place), {.destroyWhenFinished = true});
    }

    mote::ParticleRenderer renderer_;
    mote::EffectLibrary effects_{sample::pathOf("assets/effects")};
    mote::World world_{{.pixelsPerMetre = 20}};
    glm::vec2 hero_{0};
    double time_ = 0;
    double nextSpell_ = 0.6;
    bool wasDown_ = false;

public:
    SpriteScreen screen;  // After the renderer, which loads OpenGL's functions.
};

}  // namespace

int main(int argc, char** argv) {
    const bool wantsPicture = argc == 3 && std::string_view(argv[1]) == "--screenshot";
    if (argc > 1 && !wantsPicture) {
        std::cerr << "usage: sprites [--screenshot OUT.png]\n";
        return 2;
    }
    try {
        sample::findData(argv[0]);
        mote::Window window({.title = "Mote: sprites", .headless = wantsPicture});
        Game game;
        if (window.isHeadless()) {
            for (int frame = 0; frame < 300; frame++) game.update({.seconds = 1.0 / 60}, {});
            game.draw();
            const std::filesystem::path file = wantsPicture ? argv[2] : "sprites.png";
            mote::savePng(game.screen.picture(4), file).check();
            std::cout << "Wrote " << std::filesystem::absolute(file).string() << '\n';
            return 0;
        }
        std::cout << "Click for an explosion. Escape quits.\n" << std::flush;
        while (window.nextFrame() && !window.input().wasPressed('\x1b')) {
            game.update(window.input(),
                        window.input().mousePosition * glm::vec2(SpriteScreen::size) / glm::vec2(window.size()));
            game.draw();
            game.screen.show(window.size());
            window.present();
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
