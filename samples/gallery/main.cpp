// Every scene of assets/gallery, with a picker, live statistics, and sliders for the effects' parameters.
#include "gallery.h"
#include "panels.h"
#include "panels/imgui_host.h"
#include "panels/theme.h"
#include "sample.h"

namespace {

class GallerySample {
public:
    static constexpr std::string_view help =
        "N and P open the next and the previous effect. R restarts, Space pauses, M is slow motion.\n"
        "B fires the effect's bursts. H hides the panels.\n";
    static constexpr std::string_view controls = sample::Stage::controls;

    explicit GallerySample(mote::Window& window)
        : imgui_(window), gallery_(window, sample::pathOf("assets/gallery"), "campfire") {
        theme::apply();
    }

    void update(const mote::Input& input) {
        handleKeys(input);
        imgui_.beginFrame(input);
        if (showsPanels_) showPanels(imgui_, gallery_);
        imgui_.endFrame();
        gallery_.exhibit().steer(imgui_.wantsMouse() ? withoutMouse(input) : input);
        gallery_.advance(input.seconds);
    }

    void draw(mote::SceneRenderer& renderer) {
        ImGuiHost::drawOver(gallery_.exhibit().scene);
        gallery_.draw(renderer);
    }

private:
    static mote::Input withoutMouse(const mote::Input& input) {
        return {.seconds = input.seconds,
                .shift = input.shift,
                .keysHeld = input.keysHeld,
                .keysPressed = input.keysPressed};
    }

    void handleKeys(const mote::Input& input) {
        if (input.wasPressed('n') || input.wasPressed(']')) gallery_.openNext();
        if (input.wasPressed('p') || input.wasPressed('[')) gallery_.openPrevious();
        if (input.wasPressed('r')) gallery_.exhibit().restart();
        if (input.wasPressed('b')) gallery_.exhibit().fireBursts();
        if (input.wasPressed(' ')) gallery_.isPaused = !gallery_.isPaused;
        if (input.wasPressed('m')) gallery_.isSlow = !gallery_.isSlow;
        if (input.wasPressed('h')) showsPanels_ = !showsPanels_;
    }

    ImGuiHost imgui_;
    Gallery gallery_;
    bool showsPanels_ = true;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<GallerySample>("gallery", argc, argv); }
