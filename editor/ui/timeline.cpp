#include <fmt/format.h>

#include <array>
#include <cmath>

#include "panels.h"
#include "played_effect.h"
#include "widgets.h"

namespace mote::editor {
namespace {

/// What an endless effect shows at a time.
constexpr double usualPage = 6;

void showSeed(Workspace& workspace) {
    const bool isScene = workspace.document.kind() == FileKind::Scene;
    std::int64_t seed = isScene ? workspace.showing.seed : std::atoll(textAt(*workspace.tree, Path() / "seed").c_str());
    ImGui::TextDisabled("Seed");
    besideIt();
    const bool isChanged = wholeNumber("timeline/seed", seed, 0, UINT32_MAX, em(3));
    tooltip(isScene ? "Of the preview, for effects without one of their own"
                    : "Fixes the effect's randomness in its file");
    if (isChanged && isScene) workspace.showing.seed = static_cast<std::uint32_t>(seed);
    if (isChanged && !isScene)
        workspace.document.edit("Change seed",
                                [seed](Data& tree) { put(tree, Path() / "seed", Data::scalar(std::to_string(seed))); });
}

void showControls(Workspace& workspace) {
    Preview& preview = workspace.preview;
    const auto stepBy = [&preview](int ticks) {
        preview.setPaused(true);
        preview.seek(preview.time() + ticks / static_cast<double>(preview.world().tickRate()));
    };
    if (iconButton(Icon::Restart, "restart", "From the start (Home)", theme::text)) preview.seek(0);
    ImGui::SameLine(0, 0);
    if (iconButton(Icon::StepBack, "step back", "One tick back", theme::text)) stepBy(-1);
    ImGui::SameLine(0, 0);
    if (iconButton(preview.isPaused() ? Icon::Play : Icon::Pause, "play", "Play or pause (Space)", theme::accent))
        preview.setPaused(!preview.isPaused());
    ImGui::SameLine(0, 0);
    if (iconButton(Icon::StepOn, "step", "One tick on", theme::text)) stepBy(1);
    ImGui::SameLine();
    const float left = ImGui::GetCursorPosX();
    ImGui::Text("%.2f s", preview.time());
    ImGui::SameLine(left + em(4));
    numbers("timeline/speed", {&preview.speed, 1}, {.unit = "×", .low = 0.01, .high = 4}, em(3.4F));
    tooltip("Speed");
    ImGui::SameLine();
    if (toggle("Loop", preview.loops, "timeline/loop", "Plays it again when it has finished"))
        preview.loops = !preview.loops;
    ImGui::SameLine();
    showSeed(workspace);
}

/// From seconds to the screen.
struct Ruler {
    double from;
    double length;
    float left;
    float width;

    [[nodiscard]] float x(double seconds) const {
        return left + width * static_cast<float>(std::clamp((seconds - from) / length, 0.0, 1.0));
    }
    [[nodiscard]] bool shows(double seconds) const { return seconds >= from && seconds <= from + length; }
};

void drawBursts(const detail::EmitterProgram& emitter, const Ruler& ruler, double loopStart, float middle) {
    constexpr int mostMarks = 100;
    for (const detail::BurstProgram& burst : emitter.bursts) {
        const double first = std::max(std::ceil((ruler.from - loopStart - burst.time) / burst.interval), 0.0);
        for (int n = 0; burst.isTimed && n < mostMarks && first + n < burst.definition->cycles; n++) {
            const double within = burst.time + (first + n) * burst.interval;
            if (within >= emitter.duration || !ruler.shows(loopStart + within)) break;
            const float x = ruler.x(loopStart + within);
            const float r = em(0.36F);
            ImGui::GetWindowDrawList()->AddQuadFilled({x, middle - r}, {x + r, middle}, {x, middle + r},
                                                      {x - r, middle}, theme::white);
        }
    }
}

void drawBar(const tools::PlayedEffect& played, const detail::EmitterProgram& program, const Ruler& ruler, float middle,
             ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto bar = [&](double from, double to, float half, float alpha) {
        if (ruler.x(to) > ruler.x(from))
            list.AddRectFilled({ruler.x(from), middle - em(half)}, {ruler.x(to), middle + em(half)},
                               theme::faded(color, program.enabled ? alpha : alpha / 4), em(0.2F));
    };
    // A child plays whenever its parents set it off.
    if (program.isChild()) return bar(0, forever, 0.09F, 0.35F);
    const double end = detail::emissionLength(program);
    bar(end, end + sampleMax(program.start.lifetime, played.samples()), 0.3F, 0.16F);
    bar(program.delay, end, 0.3F, 0.55F);
    if (!program.definition->loop || std::isinf(program.duration))
        return drawBursts(program, ruler, program.delay, middle);
    const double first = std::max(std::floor((ruler.from - program.delay) / program.duration), 0.0);
    for (int n = 0; n < 100 && program.delay + (first + n) * program.duration < ruler.from + ruler.length; n++) {
        const double start = program.delay + (first + n) * program.duration;
        list.AddLine({ruler.x(start), middle - em(0.3F)}, {ruler.x(start), middle + em(0.3F)}, theme::panel, em(0.13F));
        drawBursts(program, ruler, start, middle);
    }
}

void showTracks(Workspace& workspace, const Ruler& ruler) {
    const EffectNode* node = workspace.focusedEffect();
    if (node == nullptr) return;
    const tools::PlayedEffect played(node->world(), node->handle());
    Gui::pushFont(Gui::Font::Small);
    for (const detail::EmitterProgram& emitter : played.program().emitters) {
        if (!ImGui::IsRectVisible({1, em()})) {
            ImGui::Dummy({0, em()});
            continue;
        }
        const Item* item = workspace.partCalled(emitter.name);
        const bool isSelected = item != nullptr && item == &workspace.selected();
        const float width = ruler.left - ImGui::GetCursorScreenPos().x - em(0.8F);
        if (ImGui::Selectable(fmt::format("{}###{}", literal(fitted(emitter.name, width)), emitter.name).c_str(),
                              isSelected, 0, {width, 0}) &&
            item != nullptr)
            workspace.document.select(item->path);
        drawBar(played, emitter, ruler, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2,
                isSelected ? theme::accent : theme::axis(2));
    }
    ImGui::PopFont();
}

}  // namespace

void showTimeline(Workspace& workspace) {
    showControls(workspace);
    Preview& preview = workspace.preview;
    const double page = preview.length() < 60 ? preview.length() : usualPage;
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const float names = em(6.5F);
    const Ruler ruler{std::floor(std::max(preview.time() - 1e-3, 0.0) / page) * page, page, corner.x + names,
                      std::max(restOfLine() - names - em(0.9F), em())};
    const float bottom = corner.y + ImGui::GetContentRegionAvail().y;

    Gui::pushFont(Gui::Font::Small);
    double step = std::pow(10, std::floor(std::log10(page / (ruler.width / em(8)))));
    while (step / page * ruler.width < em(3.2F))
        step *= std::lround(step / std::pow(10, std::floor(std::log10(step) + 1e-6))) == 2 ? 2.5 : 2;
    for (auto n = static_cast<std::int64_t>(std::ceil(ruler.from / step)); ruler.shows(static_cast<double>(n) * step);
         n++) {
        const double seconds = static_cast<double>(n) * step;
        ImGui::GetWindowDrawList()->AddLine({ruler.x(seconds), corner.y}, {ruler.x(seconds), bottom},
                                            theme::faded(theme::white, 0.06F));
        if (ruler.x(seconds) < ruler.left + ruler.width - em(1.5F))
            ImGui::GetWindowDrawList()->AddText({ruler.x(seconds) + em(0.3F), corner.y}, theme::quiet,
                                                fmt::format("{:.4g}", seconds).c_str());
    }
    ImGui::PopFont();
    ImGui::Dummy({0, em()});
    ImGui::BeginChild("tracks");
    showTracks(workspace, ruler);
    ImGui::EndChild();

    // The whole area scrubs, on the page where the drag began.
    const ImVec2 mouse = ImGui::GetMousePos();
    float& held = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("scrub"), -1);
    const bool isOver = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && mouse.y > corner.y &&
                        mouse.x > ruler.left - em(0.4F) && mouse.x < ruler.left + ruler.width;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && isOver) held = static_cast<float>(ruler.from);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held = -1;
    if (held >= 0) {
        preview.setPaused(true);
        const double wanted = held + std::min(static_cast<double>(mouse.x - ruler.left) / ruler.width, 1.0) * page;
        if (std::abs(std::max(wanted, 0.0) - preview.time()) * preview.world().tickRate() > 0.5) preview.seek(wanted);
    }
    landmark("timeline/start", {ruler.left, corner.y + em(0.5F)});
    landmark("timeline/end", {ruler.left + ruler.width, corner.y + em(0.5F)});
    const float x = ruler.x(preview.time());
    ImGui::GetWindowDrawList()->AddLine({x, corner.y}, {x, bottom}, theme::accent, em(0.1F));
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - em(0.3F), corner.y}, {x + em(0.37F), corner.y},
                                                  {x, corner.y + em(0.45F)}, theme::accent);
}

}  // namespace mote::editor
