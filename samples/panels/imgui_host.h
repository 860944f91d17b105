#pragma once

#include <mote/scene.h>
#include <mote/window.h>

#include "imgui_context.h"

/// Runs Dear ImGui on Mote's input and renderer.
class ImGuiHost {
public:
    enum class Font { Body, Caption, Title };

    /// Needs the window's context, for as long as it lives.
    explicit ImGuiHost(const mote::Window& window);
    ImGuiHost(const ImGuiHost&) = delete;
    ImGuiHost& operator=(const ImGuiHost&) = delete;
    ~ImGuiHost() = default;

    /// Widgets go between these two.
    void beginFrame(const mote::Input& input);
    void endFrame();
    /// The mouse is on a panel, or in a drag that began on one.
    [[nodiscard]] bool wantsMouse() const;

    /// Until `ImGui::PopFont`.
    void pushFont(Font font) const;

    /// Makes the last finished frame a part of the scene's pictures, above the systems that it has so far.
    static void drawOver(mote::Scene& scene);

private:
    const mote::Window& window_;
    float pixelsPerPoint_;
    mote::gui::Context context_;
};
