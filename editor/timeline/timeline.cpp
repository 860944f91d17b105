#include "timeline.h"

#include <fmt/format.h>

#include <cmath>

#include "document/keyframes.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

/// The seconds that the ruler shows at a time for an endless or very long effect.
constexpr double usualPage = 6;

void showSeed(Workspace& workspace) {
    const bool isScene = workspace.document.kind() == FileKind::Scene;
    std::int64_t seed = isScene ? workspace.showing.seed : std::atoll(textAt(*workspace.tree, Path() / "seed").c_str());
    ImGui::TextDisabled("Seed");
    sameLineInner();
    const bool isChanged = wholeNumber("timeline/seed", seed, 0, UINT32_MAX, em(3));
    tooltip(isScene ? "The preview's random seed, for effects that have none of their own"
                    : "The effect's random seed, which is saved in its file");
    if (isChanged && isScene) workspace.showing.seed = static_cast<std::uint32_t>(seed);
    if (isChanged && !isScene)
        workspace.document.edit("Change seed",
                                [seed](Data& tree) { put(tree, Path() / "seed", Data::scalar(std::to_string(seed))); });
}

void drawTicks(const Ruler& ruler, glm::vec2 corner, float bottom) {
    const double page = ruler.length;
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
}

void drawPlayhead(const Preview& preview, const Ruler& ruler, float top, float bottom) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (const auto& range = preview.loopRange) {
        list.AddRectFilled({ruler.x(range->x), top}, {ruler.x(range->y), bottom}, theme::faded(theme::accent, 0.05F));
        list.AddRectFilled({ruler.x(range->x), top}, {ruler.x(range->y), top + em()},
                           theme::faded(theme::accent, preview.loops ? 0.22F : 0.06F));
    }
    if (!ruler.shows(preview.time())) return;
    const float x = ruler.x(preview.time());
    list.AddLine({x, top}, {x, bottom}, theme::accent, em(0.1F));
    list.AddTriangleFilled({x - em(0.3F), top}, {x + em(0.37F), top}, {x, top + em(0.45F)}, theme::accent);
}

void removeKey(Workspace& workspace, const TimeHandle& handle) {
    workspace.document.edit("Remove key", [&handle](Data& tree) { removeKeyframe(tree, handle.path.parent()); });
}

/// `before` is the tree as it was when the drag began.
void moveHandle(Workspace& workspace, const Data& before, const TimeHandle& handle, double seconds,
                double secondsPerPixel) {
    const double step = std::pow(10.0, std::ceil(std::log10(std::max(secondsPerPixel * handle.perSecond, 1e-4)) - 0.3));
    const double value =
        std::clamp(std::round((handle.value + seconds * handle.perSecond) / step) * step, handle.least, handle.most);
    const std::string text = handle.kind == TimeHandle::Kind::ClipEnd ? fmt::format("{:.3g}", handle.clipLength / value)
                                                                      : fmt::format("{:.6g}", value);
    workspace.document.edit("Change timing", [&](Data& tree) {
        const auto write = [&tree](const Path& path, const std::string& number) {
            if (number == "0" && path.last() == "delay") return erase(tree, path);
            put(tree, path, Data::scalar(number));
        };
        if (handle.kind == TimeHandle::Kind::Keyframe) {
            const Path animation = handle.path.parent().parent().parent();
            put(tree, animation, *find(before, animation));
            return moveKeyframe(tree, handle.path.parent(), value);
        }
        write(handle.path, text);
        for (const Path& other : handle.others)
            write(other, fmt::format("{:.6g}", std::max(numberAt(before, other, 0) + value - handle.value, 0.0)));
    });
    ImGui::SetTooltip("%s", text.c_str());
}

}  // namespace

void showTransport(Workspace& workspace) {
    Preview& preview = workspace.preview;
    const auto stepBy = [&preview](int ticks) {
        preview.setPaused(true);
        preview.seek(preview.time() + ticks / static_cast<double>(preview.world().tickRate()));
    };
    // A tooltip at the mouse would cover the time, which these buttons change.
    const auto transportButton = [](Icon icon, const char* name, const char* help, ImU32 color) {
        const bool isClicked = iconButton(icon, name, "", color);
        tooltip(help, TooltipPlace::Above);
        return isClicked;
    };
    if (transportButton(Icon::Restart, "restart", "From the start (Home)", theme::text)) preview.seek(0);
    ImGui::SameLine(0, 0);
    if (transportButton(Icon::StepBack, "step back", "One tick back", theme::text)) stepBy(-1);
    ImGui::SameLine(0, 0);
    if (transportButton(preview.isPaused() ? Icon::Play : Icon::Pause, "play", "Play or pause (Space)", theme::accent))
        preview.setPaused(!preview.isPaused());
    ImGui::SameLine(0, 0);
    if (transportButton(Icon::StepOn, "step", "One tick forward", theme::text)) stepBy(1);
    ImGui::SameLine();
    const float left = ImGui::GetCursorPosX();
    ImGui::Text("%.2f s", preview.time());
    ImGui::SameLine(left + em(4));
    numbers("timeline/speed", {&preview.speed, 1}, {.unit = "×", .low = 0.01, .high = 4}, em(3.4F));
    tooltip("Playback speed");
    ImGui::SameLine();
    if (toggle("Loop", preview.loops, "timeline/loop", "Starts again when playback reaches the end"))
        preview.loops = !preview.loops;
    ImGui::SameLine();
    showSeed(workspace);
}

Ruler Timeline::rulerFor(const Workspace& workspace, float left, float width) const {
    const Preview& preview = workspace.preview;
    if (drag_ && drag_->button != ImGuiMouseButton_Middle) return drag_->ruler;
    if (zoomed_) return {zoomed_->x, zoomed_->y, left, width};
    const double length = preview.length();
    // A scene leaves room for the next keyframe.
    const double least = workspace.document.kind() == FileKind::Scene ? 4 : 0;
    const double page = length < 60 ? std::max(length, least) : usualPage;
    return {std::floor(std::max(preview.time() - 1e-3, 0.0) / page) * page, page, left, width};
}

void Timeline::zoom(const Ruler& ruler, float wheel) {
    const double fixed = ruler.secondsAt(ImGui::GetMousePos().x);
    const double length = std::clamp(ruler.length * std::pow(0.8, wheel), 0.05, 120.0);
    zoomed_ = {std::max(fixed - (fixed - ruler.from) * length / ruler.length, 0.0), length};
}

void Timeline::follow(Workspace& workspace, const Drag& drag) {
    Preview& preview = workspace.preview;
    const Ruler& ruler = drag.ruler;
    const float x = ImGui::GetMousePos().x;
    const double moved = ruler.secondsAt(x) - ruler.secondsAt(drag.startX);
    const double wanted = std::clamp(ruler.secondsAt(x), 0.0, ruler.from + ruler.length);
    if (drag.button == ImGuiMouseButton_Middle) {
        zoomed_ = {std::max(ruler.from - moved, 0.0), ruler.length};
    } else if (drag.button == ImGuiMouseButton_Right) {
        const double start = std::max(ruler.secondsAt(drag.startX), 0.0);
        preview.loopRange.reset();
        if (std::abs(x - drag.startX) < em(0.4F)) return;
        preview.loopRange = {std::min(start, wanted), std::max(start, wanted)};
        preview.loops = true;
    } else if (drag.handle) {
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
            moveHandle(workspace, *drag.tree, *drag.handle, moved, ruler.length / ruler.width);
    } else {
        preview.setPaused(true);
        if (std::abs(wanted - preview.time()) * preview.world().tickRate() > 0.5) preview.seek(wanted);
    }
}

void Timeline::show(Workspace& workspace) {
    if (std::exchange(documentNumber_, workspace.documentNumber) != workspace.documentNumber) {
        zoomed_.reset();
        drag_.reset();
    }
    const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
    const float names = em(workspace.document.kind() == FileKind::Scene ? 8.5F : 6.5F);
    const Ruler ruler = rulerFor(workspace, corner.x + names, std::max(restOfLine() - names - em(0.9F), em()));
    const float bottom = corner.y + ImGui::GetContentRegionAvail().y;
    drawTicks(ruler, corner, bottom);
    Gui::pushFont(Gui::Font::Small);
    if (zoomed_) {
        if (ImGui::SmallButton("Fit")) zoomed_.reset();
        landmark("timeline/fit");
        tooltip("Shows the whole effect again");
        ImGui::SameLine();
    }
    ImGui::PopFont();
    ImGui::SetCursorScreenPos({ruler.left - em(0.5F), corner.y});
    ImGui::Dummy({ruler.width + em(0.5F), em()});
    const bool isOnRuler = ImGui::IsItemHovered();
    if (!drag_)
        tooltip("Drag to scrub, or with the right button to set a loop.\nThe wheel zooms, and the middle button pans.");
    ImGui::BeginChild("tracks");
    const std::optional<TimeHandle> handle = showTracks(workspace, ruler);
    ImGui::EndChild();

    const ImGuiIO& io = ImGui::GetIO();
    const bool isOver = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && io.MousePos.y > corner.y &&
                        io.MousePos.x > ruler.left - em(0.5F) && io.MousePos.x < ruler.left + ruler.width + em(0.2F);
    if (isOver && (isOnRuler || io.KeyCtrl) && io.MouseWheel != 0) zoom(ruler, io.MouseWheel);
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (!isOver || drag_ || !ImGui::IsMouseClicked(button)) continue;
        if (button == ImGuiMouseButton_Right && handle && handle->kind == TimeHandle::Kind::Keyframe) {
            removeKey(workspace, *handle);
        } else {
            drag_ = {button, ruler, io.MousePos.x, handle, workspace.tree};
        }
    }
    if (handle && handle->kind == TimeHandle::Kind::Keyframe && !drag_ && Gui::current().takePress('\x7f'))
        removeKey(workspace, *handle);
    if (drag_ && !ImGui::IsMouseDown(drag_->button)) drag_.reset();
    if (drag_) follow(workspace, *drag_);
    if (drag_ ? drag_->handle.has_value() : handle.has_value()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    landmark("timeline/start", {ruler.left, corner.y + em(0.5F)});
    landmark("timeline/end", {ruler.left + ruler.width, corner.y + em(0.5F)});
    drawPlayhead(workspace.preview, ruler, corner.y, bottom);
}

}  // namespace mote::editor
