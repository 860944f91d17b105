#include "panels.h"

#include "panels/text.h"
#include "panels/theme.h"
#include "panels/widgets.h"

namespace {

using Font = ImGuiHost::Font;

constexpr float margin = 16;

std::string textOf(const Average& time) {
    return decimal(time.milliseconds(), time.milliseconds() < 10 ? 2 : 1) + " ms";
}

void showTitle(const ImGuiHost& imgui, const std::string& title) {
    imgui.pushFont(Font::Title);
    ImGui::TextUnformatted(title.c_str());
    ImGui::PopFont();
    ImGui::Spacing();
}

void showHeading(const ImGuiHost& imgui, const char* heading) {
    ImGui::Dummy({0, 6});
    imgui.pushFont(Font::Caption);
    ImGui::TextColored(theme::faded(theme::accent, 0.8F), "%s", heading);
    ImGui::PopFont();
}

void showPicker(Gallery& gallery) {
    for (std::size_t i = 0; i < gallery.names().size(); i++) {
        ImGui::PushID(static_cast<int>(i));
        if (widgets::choice(titleOf(gallery.names()[i]), i == gallery.current())) gallery.open(i);
        ImGui::PopID();
    }
}

void showKeys(const ImGuiHost& imgui) {
    showHeading(imgui, "KEYS");
    imgui.pushFont(Font::Caption);
    widgets::labelledValue("Next, previous", "N, P");
    widgets::labelledValue("Restart", "R");
    widgets::labelledValue("Pause", "Space");
    widgets::labelledValue("Slow motion", "M");
    widgets::labelledValue("Hide panels", "H");
    widgets::labelledValue("Orbit", "Drag");
    ImGui::PopFont();
}

void showProblems(const ImGuiHost& imgui, const mote::Status& status) {
    for (const mote::Diagnostic& problem : status.diagnostics()) {
        std::string place = std::filesystem::path(problem.file).filename().string();
        if (problem.line > 0) place += ", line " + std::to_string(problem.line);
        ImGui::PushTextWrapPos();
        imgui.pushFont(Font::Caption);
        ImGui::TextColored(problem.severity == mote::Severity::Error ? theme::error : theme::accent, "%s",
                           place.c_str());
        ImGui::PopFont();
        ImGui::TextUnformatted(problem.message.c_str());
        ImGui::PopTextWrapPos();
        ImGui::Spacing();
    }
}

void showPlayback(Gallery& gallery) {
    const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (ImGui::Button("Restart", {width, 0})) gallery.exhibit().restart();
    ImGui::SameLine();
    if (widgets::toggle("Pause", gallery.isPaused, width)) gallery.isPaused = !gallery.isPaused;
    ImGui::SameLine();
    if (widgets::toggle("Slow", gallery.isSlow, width)) gallery.isSlow = !gallery.isSlow;
}

void showParameters(const ImGuiHost& imgui, Exhibit& exhibit) {
    const auto isFixed = [](const Exhibit::Piece& piece) { return piece.values.empty() && piece.bursts.empty(); };
    if (std::ranges::all_of(exhibit.pieces, isFixed)) return;
    showHeading(imgui, "PARAMETERS");
    for (Exhibit::Piece& piece : exhibit.pieces) {
        ImGui::PushID(piece.node);
        for (std::size_t i = 0; i < piece.values.size(); i++) {
            const mote::Parameter& parameter = piece.node->effect().definition().parameters[i];
            if (widgets::edit(titleOf(parameter.name), parameter, piece.values[i]))
                piece.node->setParameter(parameter.name, piece.values[i]);
        }
        for (const std::string& burst : piece.bursts) {
            if (ImGui::Button(titleOf(burst).c_str(), {-FLT_MIN, 0})) piece.node->fire(burst);
        }
        ImGui::PopID();
    }
}

void showParticles(const ImGuiHost& imgui, const Exhibit& exhibit) {
    std::uint64_t total = 0;
    for (const Exhibit::Piece& piece : exhibit.pieces) total += piece.node->counts().alive;
    showHeading(imgui, "LIVE PARTICLES");
    widgets::labelledValue("In all", grouped(total));
    for (const Exhibit::Piece& piece : exhibit.pieces) {
        const mote::Effect& effect = piece.node->effect();
        for (std::size_t i = 0; i < effect.emitterCount(); i++) {
            const std::uint64_t alive = piece.node->counts(effect.emitterName(i)).alive;
            widgets::labelledValue(titleOf(std::string(effect.emitterName(i))), grouped(alive));
            widgets::meter(total > 0 ? static_cast<float>(alive) / static_cast<float>(total) : 0);
        }
    }
}

void showCosts(const ImGuiHost& imgui, const Gallery& gallery) {
    showHeading(imgui, "EACH FRAME");
    widgets::labelledValue("Frame time", textOf(gallery.frameTime));
    widgets::labelledValue("Update time", textOf(gallery.updateTime));
    widgets::labelledValue("Particle draw calls", std::to_string(gallery.drawn.particleDrawCalls));
    widgets::labelledValue("Mesh draw calls", grouped(gallery.drawn.meshes));
}

}  // namespace

void showPanels(const ImGuiHost& imgui, Gallery& gallery) {
    widgets::beginCard("picker", {margin, margin}, {0, 0}, 180);
    showTitle(imgui, "Mote");
    showPicker(gallery);
    showKeys(imgui);
    ImGui::End();

    widgets::beginCard("exhibit", {ImGui::GetIO().DisplaySize.x - margin, margin}, {1, 0}, 244);
    showTitle(imgui, titleOf(gallery.names()[gallery.current()]));
    showProblems(imgui, gallery.exhibit().status);
    if (gallery.exhibit().status) {
        showPlayback(gallery);
        showParameters(imgui, gallery.exhibit());
        showCosts(imgui, gallery);
        showParticles(imgui, gallery.exhibit());
    } else if (ImGui::Button("Try again", {-FLT_MIN, 0})) {
        gallery.open(gallery.current());
    }
    ImGui::End();
}
