#include "imgui_host.h"

#include <mote/scene_renderer.h>

#include <algorithm>
#include <array>

namespace {

/// In the order of `ImGuiHost::Font`.
constexpr std::array<mote::gui::FontFace, 3> faces{
    {{"Inter-Regular.otf", 16}, {"Inter-Medium.otf", 13}, {"Inter-SemiBold.otf", 22}}};

class ImGuiPass final : public mote::RenderPass {
public:
    void prepare(const mote::SceneSystem&, const mote::View&, std::vector<mote::Light>&) override {}
    void draw(bool /*linear*/, mote::RenderStats&) override {}
    void drawOverlay(mote::RenderStats&) override { mote::gui::draw(); }
    void contextLost() override {}
};

class ImGuiSystem final : public mote::DrawnSystem {
public:
    void update(mote::Scene&, double /*seconds*/) override {}
    [[nodiscard]] std::unique_ptr<mote::RenderPass> makePass(const mote::WarningHandler&) const override {
        return std::make_unique<ImGuiPass>();
    }
};

}  // namespace

// A new window has more pixels than it asked for only on a dense display.
ImGuiHost::ImGuiHost(const mote::Window& window)
    : window_(window),
      pixelsPerPoint_(static_cast<float>(std::max(window.size().y / mote::WindowSettings().size.y, 1))),
      context_(faces, 1, pixelsPerPoint_) {}

void ImGuiHost::beginFrame(const mote::Input& input) {
    const glm::vec2 size = glm::vec2(window_.size()) / pixelsPerPoint_;
    ImGui::GetIO().DisplaySize = {size.x, size.y};
    mote::gui::Mouse mouse{
        .left = input.leftButton, .right = input.rightButton, .middle = input.middleButton, .wheel = input.wheel};
    if (input.mousePosition != mote::Input().mousePosition) mouse.position = input.mousePosition / pixelsPerPoint_;
    context_.beginFrame(&mouse, std::max(static_cast<float>(input.seconds), 1e-4F));
}

void ImGuiHost::endFrame() { ImGui::Render(); }

bool ImGuiHost::wantsMouse() const { return ImGui::GetIO().WantCaptureMouse; }

void ImGuiHost::pushFont(Font font) const { mote::gui::pushFont(static_cast<int>(font)); }

void ImGuiHost::drawOver(mote::Scene& scene) { scene.system<ImGuiSystem>(); }
