#include "tracks.h"

#include <fmt/format.h>

#include <cmath>

#include "document/selection.h"
#include "effect_links.h"
#include "played_effect.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

/// One row of the timeline. Where handles overlap, the last one that is offered wins.
struct TrackRow {
    const Ruler* ruler;
    std::string name;
    float middle;
    ImU32 color;
    std::optional<TimeHandle>* hovered;

    /// Returns whether the mouse is on the handle.
    bool offer(const TimeHandle& handle, std::string_view what, float left, float right) const {
        landmark(fmt::format("track/{}/{}", name, what), {(left + right) / 2, middle});
        const bool isOver = ImGui::IsWindowHovered() &&
                            ImGui::IsMouseHoveringRect({left, middle - em(0.55F)}, {right, middle + em(0.55F)});
        if (isOver) *hovered = handle;
        return isOver;
    }

    void bar(double from, double to, float half, float alpha) const {
        if (ruler->x(to) > ruler->x(from))
            ImGui::GetWindowDrawList()->AddRectFilled({ruler->x(from), middle - em(half)},
                                                      {ruler->x(to), middle + em(half)}, theme::faded(color, alpha),
                                                      em(0.2F));
    }

    void diamond(double seconds, const std::optional<TimeHandle>& handle, std::string_view what) const {
        if (!ruler->shows(seconds)) return;
        const float x = ruler->x(seconds);
        const bool isOver = handle && offer(*handle, what, x - em(0.45F), x + em(0.45F));
        const float r = em(isOver ? 0.48F : 0.36F);
        ImGui::GetWindowDrawList()->AddQuadFilled({x, middle - r}, {x + r, middle}, {x, middle + r}, {x - r, middle},
                                                  theme::white);
    }
};

/// `item` is null if the emitter isn't written in this document, or these bursts are those of a later loop.
void showBursts(const TrackRow& row, const detail::EmitterProgram& emitter, double loopStart, const Item* item,
                const Data& tree) {
    constexpr int mostMarks = 100;
    for (std::size_t i = 0; i < emitter.bursts.size(); i++) {
        const detail::BurstProgram& burst = emitter.bursts[i];
        const Path path = item != nullptr ? item->keys() / "emission" / "bursts" / i : Path();
        const Data* written = item != nullptr ? find(tree, path) : nullptr;
        const double first = std::max(std::ceil((row.ruler->from - loopStart - burst.time) / burst.interval), 0.0);
        for (int n = 0; burst.isTimed && n < mostMarks && first + n < burst.definition->cycles; n++) {
            const double within = burst.time + (first + n) * burst.interval;
            if (within >= emitter.duration) break;
            // A burst at the end of the duration, or after it, would never fire.
            const TimeHandle handle{path / "time", burst.time, 0, std::clamp(emitter.duration - 0.01, 0.0, 1e6)};
            row.diamond(loopStart + within,
                        written != nullptr && written->isMap() ? std::optional(handle) : std::nullopt,
                        first + n == 0 ? fmt::format("burst/{}", i) : "repeat");
        }
    }
}

void showEmitterTrack(const TrackRow& row, const tools::PlayedEffect& played, const detail::EmitterProgram& program,
                      const Item* item, const Data& tree) {
    const Ruler& ruler = *row.ruler;
    const float alpha = program.enabled ? 1 : 0.25F;
    // A sub-emitter has no times of its own: it plays whenever a parent triggers it.
    if (program.isChild()) return row.bar(0, forever, 0.09F, 0.35F * alpha);
    const double end = detail::emissionLength(program);
    const double last = end + sampleMax(program.start.lifetime, played.samples());
    const bool isOver = item != nullptr && row.offer({item->keys() / "delay", program.delay}, "delay",
                                                     ruler.x(program.delay), ruler.x(last));
    row.bar(end, last, 0.3F, (isOver ? 0.26F : 0.16F) * alpha);
    row.bar(program.delay, end, 0.3F, (isOver ? 0.7F : 0.55F) * alpha);

    const bool isEndless = std::isinf(program.duration);
    const double firstEnd = isEndless ? ruler.from + ruler.length : program.delay + program.duration;
    if (item != nullptr && (!isEndless || std::isinf(end)) && ruler.shows(firstEnd) && firstEnd > program.delay) {
        const float x = ruler.x(firstEnd);
        const bool isOnEnd = row.offer({item->keys() / "duration", firstEnd - program.delay, 0.01}, "duration",
                                       x - em(0.4F), x + em(0.4F));
        ImGui::GetWindowDrawList()->AddRectFilled({x - em(0.2F), row.middle - em(0.42F)},
                                                  {x + em(0.05F), row.middle + em(0.42F)},
                                                  isOnEnd ? theme::white : row.color, em(0.1F));
    }

    if (!program.definition->loop || isEndless) return showBursts(row, program, program.delay, item, tree);
    const double first = std::max(std::floor((ruler.from - program.delay) / program.duration), 0.0);
    for (int n = 0; n < 100 && program.delay + (first + n) * program.duration < ruler.from + ruler.length; n++) {
        const double start = program.delay + (first + n) * program.duration;
        if (first + n > 1)
            ImGui::GetWindowDrawList()->AddLine({ruler.x(start), row.middle - em(0.3F)},
                                                {ruler.x(start), row.middle + em(0.3F)}, theme::panel, em(0.13F));
        showBursts(row, program, start, first + n == 0 ? item : nullptr, tree);
    }
}

/// `curve` is a list of keys in a node's `animate`.
void showKeyTrack(const TrackRow& row, const Data& tree, const Path& animate, const Data& curve) {
    const double delay = numberAt(tree, animate / "delay", 0);
    const double duration = std::max(numberAt(tree, animate / "duration", 1), 0.001);
    row.bar(delay, delay + duration, 0.09F, 0.5F);
    for (std::size_t i = 0; i < curve.items.size(); i++) {
        const double at = numberAt(curve, Path() / i / 0, 0);
        const double before = i > 0 ? numberAt(curve, Path() / (i - 1) / 0, 0) : 0;
        const double after = numberAt(curve, Path() / (i + 1) / 0, 100);
        row.diamond(delay + at * duration,
                    TimeHandle{animate / curve.key / i / 0, at, std::min(before, at), std::max(after, at), 1 / duration,
                               TimeHandle::Kind::Keyframe},
                    fmt::format("key/{}", i));
    }
}

/// The seconds that the model's clip takes at its playback speed. Nothing if the clip doesn't advance.
std::optional<double> playedLength(const ModelNode& model) {
    const double length = model.model().clipLength(model.clip()).value_or(0) / model.clipOptions().speed;
    return length > 0 && length < forever ? std::optional(length) : std::nullopt;
}

void showClipTrack(const TrackRow& row, const Item& item, const ModelNode& model, double length) {
    const Ruler& ruler = *row.ruler;
    const double gap = ruler.length / ruler.width * 2;
    const double first = model.clipOptions().loop ? std::floor(ruler.from / length) : 0;
    for (int n = 0; n < (model.clipOptions().loop ? 200 : 1) && (first + n) * length < ruler.from + ruler.length; n++)
        row.bar((first + n) * length, (first + n + 1) * length - gap, 0.42F, first + n == 0 ? 0.55F : 0.2F);
    ImGui::GetWindowDrawList()->AddText({ruler.left + em(0.3F), row.middle - em(0.52F)}, theme::white,
                                        fitted(std::string(model.clip()), ruler.width).c_str());
    const double own = length * model.clipOptions().speed;
    if (ruler.shows(length))
        row.offer({item.path / "speed", length, std::max(own / 100, 0.01), 1e4, 1, TimeHandle::Kind::ClipEnd, own},
                  "end", ruler.x(length) - em(0.4F), ruler.x(length) + em(0.4F));
}

/// Shows the cues for the clip that the model is playing, in that clip's first round.
void showCueTrack(const TrackRow& row, const Item& item, const Data& cues, const ModelNode& model, double length) {
    const double speed = model.clipOptions().speed;
    row.bar(0, length, 0.09F, 0.5F);
    for (std::size_t i = 0; i < cues.items.size(); i++) {
        if (textAt(cues, Path() / i / "clip") != model.clip()) continue;
        const double time = numberAt(cues, Path() / i / "time", 0);
        row.diamond(time / speed, TimeHandle{item.path / "cues" / i / "time", time, 0, length * speed, speed},
                    fmt::format("cue/{}", i));
    }
}

/// `beginRow(name, item)` gives a `TrackRow`.
template <class BeginRow>
void showNodeTracks(const Workspace& workspace, const Item& item, const BeginRow& beginRow) {
    const Data& keys = *find(*workspace.tree, item.path);
    if (const Data* animate = keys.find("animate")) {
        for (const Data& curve : animate->items) {
            if (curve.isList() && !curve.items.empty() && std::ranges::all_of(curve.items, &Data::isList))
                showKeyTrack(beginRow(fmt::format("{} {}", item.label, curve.key), &item), *workspace.tree,
                             item.path / "animate", curve);
        }
    }
    const Data* cues = keys.find("cues");
    const Node* node = cues != nullptr || item.type == "model" ? workspace.preview.nodeAt(item.path) : nullptr;
    if (node == nullptr) return;
    const ModelNode* model = cues != nullptr ? detail::modelAbove(*node) : dynamic_cast<const ModelNode*>(node);
    const std::optional<double> length = model != nullptr ? playedLength(*model) : std::nullopt;
    if (!length) return;
    if (cues == nullptr) return showClipTrack(beginRow(item.label, &item), item, *model, *length);
    if (std::ranges::any_of(cues->items,
                            [model](const Data& cue) { return textAt(cue, Path() / "clip") == model->clip(); }))
        showCueTrack(beginRow(item.label, &item), item, *cues, *model, *length);
}

}  // namespace

std::optional<TimeHandle> showTracks(Workspace& workspace, const Ruler& ruler) {
    std::optional<TimeHandle> hovered;
    const auto beginRow = [&](const std::string& name, const Item* item) {
        const bool isSelected = item != nullptr && workspace.isSelected(*item);
        const float width = ruler.left - ImGui::GetCursorScreenPos().x - em(0.8F);
        if (ImGui::Selectable(fmt::format("{}###{}", literal(fitted(name, width)), ImGui::GetCursorPosY()).c_str(),
                              isSelected, 0, {width, 0}) &&
            item != nullptr)
            workspace.document.select(item->path);
        return TrackRow{&ruler, name, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2,
                        isSelected ? theme::accent : theme::axis(2), &hovered};
    };
    Gui::pushFont(Gui::Font::Small);
    workspace.outline.forEach([&](const Item& item) {
        if (item.kind == Item::Kind::Node) showNodeTracks(workspace, item, beginRow);
    });
    if (const EffectNode* node = workspace.focusedEffect()) {
        const tools::PlayedEffect played(node->world(), node->handle());
        for (const detail::EmitterProgram& emitter : played.program().emitters) {
            if (!ImGui::IsRectVisible({1, em()})) {
                ImGui::Dummy({0, em()});
                continue;
            }
            const Item* item = workspace.emitterNamed(emitter.name);
            showEmitterTrack(beginRow(emitter.name, item), played, emitter, item, *workspace.tree);
        }
    }
    ImGui::PopFont();
    if (!hovered || hovered->path.last() != "delay") return hovered;
    for (const Item* item : selectedItems(workspace.document, workspace.outline)) {
        if (item->isPart()) hovered->others.push_back(item->keys() / "delay");
    }
    if (std::erase(hovered->others, hovered->path) == 0) hovered->others.clear();
    return hovered;
}

}  // namespace mote::editor
