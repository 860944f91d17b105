// A small game in the scene graph: a level from a file, an animated figure, and the library's combat effects.
#include <mote/scene_file.h>

#include "fight.h"
#include "sample.h"

namespace {

constexpr double longestFrame = 0.1;    // s
constexpr float idleBeforeDemo = 8;     // s
constexpr float hitStopLength = 0.07F;  // s

class Arena {
public:
    static constexpr std::string_view help =
        "W A S D, the arrows or a gamepad move the knight. Space swings, 1 hurls a fireball, 2 casts lightning, and 3 "
        "raises a shield.\nLeft alone, the knight plays by itself.\n";
    static constexpr std::string_view controls = "P pauses. Esc quits.\n";
    static constexpr int pictureFrames = 262;

    explicit Arena(mote::Window& shownIn)
        : window_(shownIn), level_(scene_, sample::pathOf("samples/arena/arena.scene.yaml")) {
        level_.status().check();
        findNodes();
        focus_ = fight_->knightPosition();
    }

    void update(const mote::Input& input) {
        if (level_.reload()) findNodes();
        const auto seconds = static_cast<float>(std::min(input.seconds, longestFrame));
        if (input.wasPressed('p') || input.gamepad.wasPressed(mote::Gamepad::Button::Start)) togglePause();

        // Hit stop: each blow slows the world down for a moment, and shakes the camera.
        const bool hasStruck = fight_->takeBlows() > 0;
        sinceBlow_ = hasStruck ? 0 : sinceBlow_ + seconds;
        scene_.timeScale = isPaused_ ? 0 : (sinceBlow_ < hitStopLength ? 0.1F : 1);

        const Orders orders = ordersOf(input);
        idle_ = orders.isEmpty() ? idle_ + seconds : 0;
        fight_->update(idle_ < idleBeforeDemo ? std::optional(orders) : std::nullopt, seconds * scene_.timeScale);
        moveCamera(seconds);
        scene_.update(seconds);
    }

    void draw(mote::SceneRenderer& renderer) {
        if (!std::exchange(isPreloaded_, true)) renderer.preload(scene_);
        const glm::ivec2 size = window_.size();
        camera_->aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        renderer.render(scene_, camera_->view(), size);
    }

private:
    void findNodes() {
        fight_ = std::make_unique<Fight>(scene_);
        camera_ = &nodeNamed<mote::Camera>(scene_.root(), "camera");
    }

    void togglePause() {
        isPaused_ = !isPaused_;
        auto& sign = nodeNamed<mote::EffectNode>(scene_.root(), "pause sign");
        if (isPaused_) return sign.restart();
        sign.stop({.fade = 0.1F});
    }

    void moveCamera(float seconds) {
        const glm::vec3 wanted = glm::mix(fight_->knightPosition(), fight_->aim() * glm::vec3(1, 0, 1), 0.35F);
        focus_ = glm::mix(focus_, wanted, 1 - std::exp(-3 * seconds));
        const glm::vec3 shake =
            glm::vec3(std::sin(sinceBlow_ * 70), std::cos(sinceBlow_ * 53), 0) * 0.06F * std::exp(-12 * sinceBlow_);
        camera_->setPosition(focus_ + glm::vec3(0, 4.9F, 8.2F) + shake);
        camera_->lookAt(focus_ + glm::vec3(0, 1.1F, 0) + shake);
    }

    mote::Window& window_;
    mote::Scene scene_;
    mote::LiveScene level_;
    std::unique_ptr<Fight> fight_;
    mote::Camera* camera_ = nullptr;
    glm::vec3 focus_{0};
    float idle_ = idleBeforeDemo;
    float sinceBlow_ = 1;
    bool isPaused_ = false;
    bool isPreloaded_ = false;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Arena>("arena", argc, argv); }
