// A small game with hundreds of effects at once. effects.cpp has all that it asks of the particle world.
#include <mote/particle_nodes.h>

#include <glm/gtc/matrix_transform.hpp>
#include <sstream>

#include "battle.h"
#include "sample.h"
#include "stage.h"

namespace {

constexpr double longestFrame = 0.25;     // s
constexpr double longestStep = 1.0 / 30;  // s

class Barrage : public sample::Stage {
public:
    static constexpr std::string_view help =
        "Click or press Space to fire at the pointer. V makes every turret fire.\n";
    static constexpr std::string_view controls = "Right-drag to turn, wheel to zoom. Esc quits.\n";

    explicit Barrage(mote::Window& shownIn)
        : Stage(shownIn), effects_(scene.system<mote::ParticleSystem>().world()), battle_(scene.root(), effects_) {
        sample::check(load(sample::pathOf("samples/barrage/field.scene.yaml")));
    }

    void update(const mote::Input& input) {
        // The left button is the trigger, so the right one turns the camera.
        steer({.mouseMotion = input.mouseMotion, .wheel = input.wheel, .leftButton = input.rightButton});
        if (input.leftButton || input.wasPressed(' ') || input.isHeld(' '))
            battle_.playerFires(groundUnder(input.mousePosition));
        if (input.wasPressed('v')) battle_.everyoneFires();

        // Trails run straight from one update to the next, so a slow frame is split to keep the arcs round.
        const double seconds = std::min(input.seconds, longestFrame);
        const int steps = static_cast<int>(std::ceil(seconds / longestStep));
        for (int step = 0; step < steps; step++) {
            battle_.update(static_cast<float>(seconds / steps));
            scene.update(seconds / steps);
            effects_.collectFinished();
        }
        showStatistics(input.seconds);
    }

private:
    /// A pointer that is on the sky aims as far as the player can shoot, and one outside the window at the middle.
    glm::vec3 groundUnder(glm::vec2 pointer) {
        constexpr float farthest = 90;
        if (pointer.x < 0) return glm::vec3(0);
        const mote::View view = camera().view();
        const glm::vec2 size = window.size();
        const glm::vec3 eye = camera().position();
        const glm::vec3 seen = glm::unProject(glm::vec3(pointer.x, size.y - pointer.y, 1), view.view, view.projection,
                                              glm::vec4(0, 0, size));
        const glm::vec3 ray = glm::normalize(seen - eye);
        const glm::vec3 point = eye + ray * (ray.y < 0 ? std::min(eye.y / -ray.y, farthest) : farthest);
        return {point.x, 0, point.z};
    }

    void showStatistics(double seconds) {
        frames_++;
        sinceStatistics_ += seconds;
        if (sinceStatistics_ < 0.5) return;
        std::ostringstream title;
        title << "Mote: barrage | score " << battle_.score() << " | " << effects_.playing() << " effects playing, "
              << effects_.spareTrails() << " spare | " << battle_.rockets() << " rockets | " << effects_.liveParticles()
              << " particles | " << std::lround(frames_ / sinceStatistics_) << " fps";
        window.setTitle(title.str());
        frames_ = 0;
        sinceStatistics_ = 0;
    }

    Effects effects_;
    Battle battle_;
    int frames_ = 0;
    double sinceStatistics_ = 0;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Barrage>("barrage", argc, argv); }
