#pragma once

#include <mote/scene.h>
#include <mote/window.h>

#include "imgui_context.h"

/// Runs Dear ImGui on Mote's input and renderer.
class ImGuiHost {
public:
    enum class Font { Body, Caption, Title };

    /// The window's OpenGL context must outlive this object.
    explicit ImGuiHost(const mote::Window& window);
    ImGuiHost(const ImGuiHost&) = delete;
    ImGuiHost& operator=(const ImGuiHost&) = delete;
    ~ImGuiHost() = default;

    /// Widgets go between these two.
    void beginFrame(const mote::Input& input);
    void endFrame();
    /// True while the mouse is on a panel, or in a drag that began on one.
    [[nodiscard]] bool wantsMouse() const;

    /// Uses this font until `ImGui::PopFont`.
    void pushFont(Font font) const;

    /// Makes the scene draw the panels, above the systems that the scene has so far.
    static void drawOver(mote::Scene& scene);

private:
    const mote::Window& window_;
    float pixelsPerPoint_;
    mote::gui::Context context_;
};
