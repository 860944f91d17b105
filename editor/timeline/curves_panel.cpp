#include "curves_panel.h"

#include <cmath>

#include "document/described.h"
#include "document/selection.h"
#include "played_effect.h"
#include "widgets/curve_editor.h"
#include "widgets/widgets.h"

namespace mote::editor {
namespace {

constexpr std::array<ImU32, 6> curveColors{theme::accent,
                                           IM_COL32(110, 200, 255, 255),
                                           IM_COL32(170, 225, 120, 255),
                                           IM_COL32(235, 135, 205, 255),
                                           IM_COL32(175, 155, 255, 255),
                                           IM_COL32(110, 225, 205, 255)};

struct ListedCurve {
    std::string name;
    std::string title;
    Path path;
    FieldInfo field;
    void* member;
    const FieldType* type;
    AnyValue value;
    /// What the curve's x axis is, such as `life`. Empty for a gradient that isn't over time.
    std::string clock;
    ImU32 color;
};

std::vector<ListedCurve> curvesOf(const Described& described, const Item& item) {
    std::vector<ListedCurve> curves;
    forEachValue(described.record.get(), *described.type, item.keys(), [&](const FoundValue& found) {
        const std::optional<detail::ValueKind> kind = detail::valueKindOf(found.type);
        if (!kind) return;
        AnyValue value = AnyValue::of(found.value, *kind);
        if (value.form != AnyValue::Form::Curve) return;
        std::string clock = value.name.empty() ? (found.isAtBirth ? "emitter" : "life") : value.name;
        if (found.field.role == FieldRole::Gradient) clock.clear();
        curves.push_back({found.path.text().substr(item.keys().text().size() + (item.keys().steps.empty() ? 0 : 1)),
                          titleOf(found.title.substr(0, found.title.find(": value"))), found.path, found.field,
                          found.value, &found.type, std::move(value), std::move(clock),
                          curveColors.at(curves.size() % curveColors.size())});
    });
    return curves;
}

/// The seconds of the preview for which a curve's 0 and 1 stand.
struct CurveTime {
    double start = 0;
    double length = 1;
    bool repeats = false;
};

/// A curve over life stands for the life of the emitter's first particle.
std::optional<CurveTime> timeOf(const Workspace& workspace, const Item& item, const std::string& clock) {
    const Node* node = workspace.preview.nodeAt(item.path);
    if (node != nullptr && item.kind == Item::Kind::Node && node->animation() != nullptr)
        return CurveTime{node->animation()->delay, node->animation()->duration, node->animation()->loop};
    const auto* effect = dynamic_cast<const EffectNode*>(node);
    if (effect == nullptr || (clock != "life" && clock != "emitter")) return std::nullopt;
    const tools::PlayedEffect played(effect->world(), effect->handle());
    for (const detail::EmitterProgram& emitter : played.program().emitters) {
        if (emitter.name != item.label || emitter.isChild()) continue;
        CurveTime time{emitter.delay, emitter.duration, emitter.definition->loop};
        if (clock == "life") {
            const bool startsWithBurst =
                !emitter.bursts.empty() && emitter.definition->emission.rate == Value<float>(0);
            time = {emitter.delay + (startsWithBurst ? emitter.bursts.front().time : 0),
                    sampleMax(emitter.start.lifetime, played.samples()), std::isinf(detail::emissionLength(emitter))};
        }
        if (!(time.length > 0 && time.length < forever)) break;
        return CurveTime{played.onWorldClock(time.start), played.onWorldClock(time.length), time.repeats};
    }
    return std::nullopt;
}

void drawPlayhead(const Plot& plot, const CurveTime& time, double seconds) {
    double fraction = (seconds - time.start) / time.length;
    if (time.repeats && fraction > 1.0001) fraction -= std::floor(fraction);
    if (fraction < 0 || fraction > 1.0001) return;
    const float x = plot.place(static_cast<float>(fraction), 0).x;
    ImGui::GetWindowDrawList()->AddLine({x, plot.corner.y - em(0.6F)}, {x, plot.corner.y + plot.size.y + em(0.6F)},
                                        theme::faded(theme::white, 0.55F), em(0.1F));
    landmark("curves/playhead", {x, plot.corner.y});
}

}  // namespace

void CurvesPanel::show(Workspace& workspace) {
    const Item& item = workspace.selected();
    const Described described = item.kind == Item::Kind::Top ? Described{}
                                                             : describedItem(workspace.document, *workspace.tree, item,
                                                                             workspace.settings.registry);
    std::vector<ListedCurve> curves = described.record ? curvesOf(described, item) : std::vector<ListedCurve>();
    if (curves.empty())
        return note(
            "The selection has no curves. The icon after a value in the inspector makes one, and so does keying a "
            "node.");
    const auto chosen = std::ranges::find(curves, active_, &ListedCurve::name);
    ListedCurve& active = chosen != curves.end() ? *chosen : curves.front();

    ImGui::BeginChild("curve list", {std::min(em(11), restOfLine() / 3), 0});
    for (const ListedCurve& curve : curves) {
        const bool isShown = &curve == &active || !hidden_.contains(curve.name);
        if (iconButton(Icon::Eye, "curves/eye/" + curve.name, "Shows this curve behind the one being edited",
                       isShown ? curve.color : theme::faded(theme::quiet, 0.4F)) &&
            hidden_.erase(curve.name) == 0)
            hidden_.insert(curve.name);
        ImGui::SameLine(0, 0);
        if (toggle(fitted(curve.title, restOfLine() - em()), &curve == &active, "curves/" + curve.name, curve.title))
            active_ = curve.name;
    }
    ImGui::EndChild();
    ImGui::SameLine();

    ImGui::BeginChild("curve plot", {0, 0}, false, ImGuiWindowFlags_NoScrollbar);
    const std::optional<CurveTime> time = timeOf(workspace, item, active.clock);
    const auto drawBehind = [&](const Plot& plot) {
        for (const ListedCurve& curve : curves) {
            if (&curve == &active || hidden_.contains(curve.name) || curve.value.isColor() || active.value.isColor())
                continue;
            // Each curve is scaled to fill the plot, since the curves' units differ.
            const Components shown = Components::of(curve.value, false);
            const glm::vec2 extent = extentOf(curve.value, shown);
            const glm::vec2 span = spanOf(curve.value);
            drawCurve(curve.value, shown, {plot.corner, plot.size, {span.x, extent.x}, {span.y, extent.y}}, curve.color,
                      0.45F);
            landmark("curves/behind/" + curve.name, plot.corner);
        }
        if (time) drawPlayhead(plot, *time, workspace.preview.time());
    };
    // A strip above the plot scrubs.
    ImGui::InvisibleButton("curves/scrub", {std::max(restOfLine(), 1.0F), em(0.9F)});
    landmark("curves/scrub");
    const glm::vec2 strip(ImGui::GetItemRectMin().x + em(0.6F), ImGui::GetItemRectSize().x - em(1.2F));
    Gui::pushFont(Gui::Font::Small);
    const std::string over =
        active.clock.empty() ? "" : (item.isPart() ? "Over " + active.clock : "Over the animation");
    ImGui::GetWindowDrawList()->AddText({strip.x, ImGui::GetItemRectMin().y}, theme::quiet,
                                        (over + (time ? ". Drag here to scrub." : "")).c_str());
    ImGui::PopFont();
    if (time && ImGui::IsItemActive()) {
        const double seconds =
            time->start + time->length * std::clamp((ImGui::GetMousePos().x - strip.x) / strip.y, 0.0F, 1.0F);
        workspace.preview.setPaused(true);
        if (std::abs(seconds - workspace.preview.time()) * workspace.preview.world().tickRate() > 0.5)
            workspace.preview.seek(seconds);
    }
    const bool hasRanges =
        std::ranges::any_of(active.value.keys, [](const AnyValue::Key& key) { return key.min != key.max; });
    const float height = std::max(
        ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() * (hasRanges ? 2.0F : 1.0F), em(3));
    ImGui::PushID(active.name.c_str());
    if (editCurve("curve", active.value, Components::of(active.value, false), active.field,
                  {height, active.color, drawBehind})) {
        active.value.store(active.member);
        workspace.document.edit("Change curve", [&](Data& tree) {
            const Data curve = detail::Writer{workspace.folder()}.write(active.member, *active.type);
            for (const Item* each : selectedItems(workspace.document, workspace.outline)) {
                const std::optional<Path> own = counterpartOf(tree, active.path, item.keys(), each->keys());
                if (own && (each == &item || find(tree, *own) != nullptr)) put(tree, *own, curve);
            }
        });
    }
    ImGui::PopID();
    ImGui::EndChild();
}

}  // namespace mote::editor
