// A million stars on the GPU, placed by a shader and sorted with their dust each frame.
#include <mote/particle_nodes.h>

#include "panels/imgui_host.h"
#include "panels/text.h"
#include "panels/theme.h"
#include "panels/widgets.h"
#include "sample.h"
#include "stage.h"

namespace {

constexpr int mostStars = 1'000'000;

class Galaxy : public sample::Stage {
public:
    static constexpr std::string_view help = "The slider sets how many stars there are. It needs OpenGL 4.3.\n";
    /// The galaxy's stars are in place from the start.
    static constexpr int pictureFrames = 4;

    explicit Galaxy(mote::Window& shownIn) : Stage(shownIn), imgui_(shownIn), galaxy_(addGalaxy(scene)) {
        theme::apply();
        scene.background = mote::Color::hex(0x020207);
        placeCamera({0, 10.5F, 13.5F}, {0, -0.9F, 0});
    }

    void update(const mote::Input& input) {
        imgui_.beginFrame(input);
        showPanel(input.seconds);
        imgui_.endFrame();
        steer(imgui_.wantsMouse() ? mote::Input{.seconds = input.seconds} : input);
        // Catching up would only make a slow frame slower.
        scene.update(std::min(input.seconds, 1.0 / 30));
    }

    void draw(mote::SceneRenderer& renderer) {
        ImGuiHost::drawOver(scene);
        Stage::draw(renderer);
    }

private:
    static mote::EffectNode& addGalaxy(mote::Scene& scene) {
        scene.system<mote::ParticleSystem>(mote::WorldSettings{.budget = mote::noBudget});
        auto& node = scene.root().add<mote::EffectNode>(sample::loadEffect("samples/galaxy/galaxy.effect.yaml"));
        node.play();
        return node;
    }

    void showPanel(double frameSeconds) {
        widgets::beginCard("galaxy", {16, 16}, {0, 0}, 260);
        imgui_.pushFont(ImGuiHost::Font::Title);
        ImGui::TextUnformatted("Galaxy");
        ImGui::PopFont();
        const int before = stars_;
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::SliderInt("##stars", &stars_, 0, mostStars, "", ImGuiSliderFlags_AlwaysClamp)) {
            // The shader removes the stars that are too many, and a burst adds those that are missing.
            galaxy_.setParameter("stars", static_cast<float>(stars_));
            galaxy_.burst(stars_ - before, "stars");
        }
        widgets::labelledValue("Stars", grouped(galaxy_.counts("stars").alive));
        widgets::labelledValue("Back end", galaxy_.backend().backend == mote::Backend::Gpu ? "GPU" : "CPU");
        if (!window.isHeadless()) widgets::labelledValue("Frame time", decimal(frameSeconds * 1000, 1) + " ms");
        ImGui::End();
    }

    ImGuiHost imgui_;
    mote::EffectNode& galaxy_;
    int stars_ = mostStars;
};

}  // namespace

int main(int argc, char** argv) { return sample::run<Galaxy>("galaxy", argc, argv); }
