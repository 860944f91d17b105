#include "imgui_host.h"

#include <imgui.h>
#include <mote/scene_renderer.h>

#include <algorithm>
#include <array>
#include <filesystem>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

namespace {

struct Face {
    const char* file;
    float points;
};

/// In the order of `ImGuiHost::Font`.
constexpr std::array<Face, 3> faces{{{"Inter-Regular.otf", 16}, {"Inter-Medium.otf", 13}, {"Inter-SemiBold.otf", 22}}};

void addFont(const Face& face, float pixelsPerPoint) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* folder : {"/usr/share/fonts/opentype/inter", "/usr/share/fonts/rsms-inter-fonts"}) {
        const std::filesystem::path path = std::filesystem::path(folder) / face.file;
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) continue;
        if (atlas.AddFontFromFileTTF(path.string().c_str(), face.points * pixelsPerPoint) != nullptr) return;
    }
    // The built-in font is sharp only at multiples of its own size.
    ImFontConfig builtIn;
    builtIn.SizePixels = 13 * pixelsPerPoint;
    atlas.AddFontDefault(&builtIn);
}

class ImGuiPass final : public mote::RenderPass {
public:
    void prepare(const mote::SceneSystem&, const mote::View&, std::vector<mote::Light>&) override {}
    void draw(bool /*linear*/, mote::RenderStats&) override {}
    void drawOverlay(mote::RenderStats&) override { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }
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
      pixelsPerPoint_(static_cast<float>(std::max(window.size().y / mote::WindowSettings().size.y, 1))) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplayFramebufferScale = {pixelsPerPoint_, pixelsPerPoint_};
#if IMGUI_VERSION_NUM >= 19200
    for (const Face& face : faces) addFont(face, 1);
#else
    for (const Face& face : faces) addFont(face, pixelsPerPoint_);
    io.FontGlobalScale = 1 / pixelsPerPoint_;
#endif
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiHost::~ImGuiHost() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiHost::beginFrame(const mote::Input& input) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = glm::vec2(window_.size()) / pixelsPerPoint_;
    const glm::vec2 mouse = input.mousePosition == mote::Input().mousePosition ? glm::vec2(-FLT_MAX)
                                                                               : input.mousePosition / pixelsPerPoint_;
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = std::max(static_cast<float>(input.seconds), 1e-4F);
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(mouse.x, mouse.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, input.leftButton);
    io.AddMouseButtonEvent(ImGuiMouseButton_Right, input.rightButton);
    io.AddMouseButtonEvent(ImGuiMouseButton_Middle, input.middleButton);
    io.AddMouseWheelEvent(0, input.wheel);
#else
    io.MousePos = {mouse.x, mouse.y};
    io.MouseDown[ImGuiMouseButton_Left] = input.leftButton;
    io.MouseDown[ImGuiMouseButton_Right] = input.rightButton;
    io.MouseDown[ImGuiMouseButton_Middle] = input.middleButton;
    io.MouseWheel = input.wheel;
#endif
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void ImGuiHost::endFrame() { ImGui::Render(); }

bool ImGuiHost::wantsMouse() const { return ImGui::GetIO().WantCaptureMouse; }

void ImGuiHost::pushFont(Font font) const {
    ImFont* face = ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(face, face->LegacySize);
#else
    ImGui::PushFont(face);
#endif
}

void ImGuiHost::drawOver(mote::Scene& scene) { scene.system<ImGuiSystem>(); }
