#include "curve_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "curve_presets.h"
#include "widgets.h"

namespace mote::editor {
namespace {

using detail::FieldInfo;

/// One curve's editor, for one frame.
class CurveEditor {
public:
    CurveEditor(const std::string& name, AnyValue& value, Components shown, const FieldInfo& field,
                const CurveFrame& frame)
        : name_(name),
          value_(value),
          shown_(shown),
          field_(field),
          frame_(frame),
          span_(spanOf(value)),
          allowedSpan_(isOpenEnded(value) ? glm::vec2(-1e6F, 1e6F) : span_),
          chosen_(std::min(static_cast<std::size_t>(stored("key")), value.keys.size() - 1)) {}

    bool run() {
        showPlot();
        showKey();
        stored("key") = static_cast<float>(chosen_);
        return isChanged_;
    }

private:
    /// A point that can be dragged.
    struct Handle {
        std::size_t key = 0;
        int component = 0;
        bool isHigh = false;
    };

    /// One of the two Bézier handles of the segment from one key to the next.
    struct Tangent {
        std::size_t key;
        bool isOutgoing;
        glm::vec2 from;
        glm::vec2 to;
        glm::vec4 bezier;

        [[nodiscard]] glm::vec2 tip() const {
            return from + (to - from) * (isOutgoing ? glm::vec2(bezier) : glm::vec2(bezier.z, bezier.w));
        }
    };

    [[nodiscard]] float& stored(const char* what) const {
        return *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID((name_ + what).c_str()));
    }

    [[nodiscard]] glm::vec2 placeOf(const Plot& plot, Handle handle) const {
        const AnyValue::Key& key = value_.keys[handle.key];
        if (value_.isColor()) return {plot.place(key.at, 0).x, plot.corner.y + plot.size.y + em(0.45F)};
        return plot.place(key.at, (handle.isHigh ? key.max : key.min)[handle.component]);
    }

    void showPlot() {
        const bool isColor = value_.isColor();
        ImGui::InvisibleButton(
            (name_ + "/plot").c_str(),
            {std::max(restOfLine(), 1.0F), frame_.height > 0 ? frame_.height : em(isColor ? 3.2F : 6.5F)},
            ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        landmark(name_ + "/plot");
        tooltip("Drag a key. Double-click adds one, and the right button removes one.");
        // The plot's scale holds still during a drag.
        if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
            glm::vec2 extent = extentOf(value_, shown_);
            for (const Tangent& tangent : tangents())
                extent = {std::min(extent.x, tangent.tip().y), std::max(extent.y, tangent.tip().y)};
            stored("low") = extent.x;
            stored("high") = extent.y;
        }
        const glm::vec2 corner = toGlm(ImGui::GetItemRectMin());
        const glm::vec2 size = toGlm(ImGui::GetItemRectSize());
        const float bottom = stored("low");
        const Plot plot{corner + em(0.6F),
                        size - glm::vec2(em(1.2F), em(isColor ? 1.7F : 1.2F)),
                        {span_.x, bottom},
                        {span_.y, stored("high")}};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(toIm(corner), toIm(corner + size), theme::well, em(0.27F));
        for (int line = 0; line <= 4 && !isColor; line++) {
            const glm::vec2 offset = plot.size * static_cast<float>(line) / 4.0F;
            list.AddLine(toIm(plot.corner + glm::vec2(offset.x, 0)),
                         toIm(plot.corner + glm::vec2(offset.x, plot.size.y)), theme::faded(theme::white, 0.05F));
            list.AddLine(toIm(plot.corner + glm::vec2(0, offset.y)),
                         toIm(plot.corner + glm::vec2(plot.size.x, offset.y)), theme::faded(theme::white, 0.05F));
        }
        list.PushClipRect(toIm(corner), toIm(corner + size), true);
        if (frame_.drawBehind && !isColor) frame_.drawBehind(plot);
        drawCurve(value_, shown_, plot, frame_.color);
        if (frame_.drawBehind && isColor) frame_.drawBehind(plot);
        if (!isColor) drawLimits(plot);
        const std::optional<Handle> nearest = drawHandles(plot);
        const bool holdsTangent = runTangents(plot, !nearest);
        list.PopClipRect();
        if (!holdsTangent) handleMouse(plot, nearest);
    }

    void drawLimits(const Plot& plot) const {
        Gui::pushFont(Gui::Font::Small);
        for (const float fraction : {0.0F, 1.0F}) {
            if (fraction == 1 && frame_.height == 0) break;
            const std::string text = fmt::format("{:.4g}", glm::mix(plot.high.y, plot.low.y, fraction));
            const glm::vec2 size = toGlm(ImGui::CalcTextSize(text.c_str()));
            const glm::vec2 corner = plot.corner + glm::vec2(em(0.8F), (plot.size.y - size.y) * fraction);
            ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner - 1.0F), toIm(corner + size + 1.0F),
                                                      theme::faded(theme::well, 0.85F));
            ImGui::GetWindowDrawList()->AddText(toIm(corner), theme::quiet, text.c_str());
        }
        ImGui::PopFont();
    }

    /// The Bézier handles on each side of the chosen key. A step, or a segment between equal values, has none.
    [[nodiscard]] std::vector<Tangent> tangents() const {
        std::vector<Tangent> found;
        for (const bool isOutgoing : {false, true}) {
            const std::size_t first = chosen_ - (isOutgoing ? 0 : 1);
            if (frame_.height == 0 || value_.isColor() || first >= value_.keys.size() - 1) continue;
            const AnyValue::Key& from = value_.keys[first];
            const AnyValue::Key& to = value_.keys[first + 1];
            const glm::vec4 rise = glm::abs(to.min - from.min);
            int steepest = shown_.first;
            for (int c = shown_.first; c < shown_.first + shown_.count; c++)
                steepest = rise[c] > rise[steepest] ? c : steepest;
            if (from.ease == Ease::Step || rise[steepest] == 0 || from.at == to.at) continue;
            const glm::vec4 plain = (from.ease == Ease::Smooth ? glm::vec4(1, 0, 2, 3) : glm::vec4(1, 1, 2, 2)) / 3.0F;
            found.push_back({first,
                             isOutgoing,
                             {from.at, from.min[steepest]},
                             {to.at, to.min[steepest]},
                             detail::bezierOf(from.ease, from.bezier).value_or(plain)});
        }
        return found;
    }

    /// Draws the Bézier handles, and lets the mouse drag them. True while the mouse holds one.
    bool runTangents(const Plot& plot, bool mayGrab) {
        const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
        if (!ImGui::IsItemActive()) stored("tangent") = 0;
        for (const Tangent& tangent : tangents()) {
            const glm::vec2 root = tangent.isOutgoing ? tangent.from : tangent.to;
            const glm::vec2 key = plot.place(root.x, root.y);
            glm::vec2 tip = plot.place(tangent.tip().x, tangent.tip().y);
            // A handle of no length would hide under its key.
            const glm::vec2 chord = plot.place(tangent.to.x, tangent.to.y) - plot.place(tangent.from.x, tangent.from.y);
            if (glm::distance(tip, key) < em() && stored("tangent") == 0)
                tip = key + glm::normalize(chord) * em(tangent.isOutgoing ? 1.3F : -1.3F);
            ImGui::GetWindowDrawList()->AddLine(toIm(key), toIm(tip), theme::faded(theme::white, 0.5F));
            ImGui::GetWindowDrawList()->AddRectFilled(toIm(tip - em(0.25F)), toIm(tip + em(0.25F)), theme::white);
            landmark(name_ + (tangent.isOutgoing ? "/out" : "/in"), tip);
            const float side = tangent.isOutgoing ? 1 : -1;
            if (mayGrab && ImGui::IsItemActivated() && glm::distance(mouse, tip) < em(0.7F)) stored("tangent") = side;
            if (stored("tangent") != side || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) continue;
            const glm::vec2 point = glm::clamp((plot.numbers(mouse) - tangent.from) / (tangent.to - tangent.from),
                                               glm::vec2(0, -4), glm::vec2(1, 4));
            const glm::vec4 own = tangent.bezier;
            const glm::vec4 moved =
                tangent.isOutgoing ? glm::vec4(point, own.z, own.w) : glm::vec4(own.x, own.y, point);
            value_.keys[tangent.key].ease = Ease::Bezier;
            value_.keys[tangent.key].bezier = glm::round(moved * 100.0F) / 100.0F + 0.0F;
            isChanged_ = true;
        }
        return stored("tangent") != 0;
    }

    /// Draws the keys' handles, and returns the one under the mouse.
    std::optional<Handle> drawHandles(const Plot& plot) {
        std::optional<Handle> nearest;
        float least = em(0.7F);
        for (std::size_t key = 0; key < value_.keys.size(); key++) {
            const bool isRange = value_.keys[key].min != value_.keys[key].max && !value_.isColor();
            for (int n = 0; n < (value_.isColor() ? 1 : shown_.count) * (isRange ? 2 : 1); n++) {
                const Handle handle{key, shown_.first + n % shown_.count, n >= shown_.count};
                const glm::vec2 place = placeOf(plot, handle);
                if (n == 0) landmark(fmt::format("{}/key/{}", name_, key), place);
                ImGui::GetWindowDrawList()->AddCircleFilled(toIm(place), em(key == chosen_ ? 0.4F : 0.33F),
                                                            key == chosen_ ? theme::white : theme::quiet);
                ImGui::GetWindowDrawList()->AddCircleFilled(toIm(place), em(0.27F),
                                                            value_.isColor()
                                                                ? theme::faded(toColor(value_.keys[key].min), 1)
                                                                : lineColor(shown_, handle.component, frame_.color));
                const glm::vec2 away = toGlm(ImGui::GetMousePos()) - place;
                // Where two keys overlap, the later one wins if the mouse is to their right.
                const float distance = (value_.isColor() ? std::abs(away.x) : glm::length(away)) -
                                       (away.x >= 0 ? 0.001F * static_cast<float>(key) : 0);
                if (distance < least) {
                    nearest = handle;
                    least = distance;
                }
            }
        }
        return nearest;
    }

    void handleMouse(const Plot& plot, std::optional<Handle> nearest) {
        std::vector<AnyValue::Key>& keys = value_.keys;
        const glm::vec2 mouse = plot.numbers(toGlm(ImGui::GetMousePos()));
        const float x = roundedTo(std::clamp(mouse.x, span_.x, span_.y),
                                  std::pow(10, std::floor(std::log10(span_.y - span_.x)) - 2));
        if (ImGui::IsWindowHovered() && (frame_.height > 0 || ImGui::IsItemHovered()) &&
            !ImGui::GetIO().WantTextInput && Gui::current().takePress('\x7f'))
            return removeKey();
        if (ImGui::IsItemActivated()) {
            stored("held") = nearest ? static_cast<float>(1 + nearest->component * 2 + (nearest->isHigh ? 1 : 0)) : 0;
            if (nearest) chosen_ = nearest->key;
            if (nearest && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) removeKey();
            if (nearest || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
            chosen_ = value_.insertKey(x);
            isChanged_ = true;
        }
        const int held = static_cast<int>(stored("held")) - 1;
        if (!ImGui::IsItemActive() || held < 0 || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return;
        AnyValue::Key& key = keys[chosen_];
        key.at = std::clamp(x, limits().x, limits().y);
        isChanged_ = true;
        if (value_.isColor()) return;
        const bool isRange = key.min != key.max;
        glm::vec4& moved = held % 2 == 1 ? key.max : key.min;
        moved[held / 2] = roundedTo(std::clamp<double>(mouse.y, field_.low, field_.high),
                                    std::pow(10, std::floor(std::log10(plot.high.y - plot.low.y)) - 2));
        shown_.tie(moved);
        if (!isRange) key.max = key.min = moved;
    }

    /// The lowest and highest x for the chosen key. The key may reach a neighbour's x, which makes a step.
    [[nodiscard]] glm::vec2 limits() const {
        const float low = chosen_ > 0 ? value_.keys[chosen_ - 1].at : allowedSpan_.x;
        return {low, std::max(low, chosen_ + 1 < value_.keys.size() ? value_.keys[chosen_ + 1].at : allowedSpan_.y)};
    }

    void removeKey() {
        if (value_.keys.size() < 2) return;
        value_.keys.erase(value_.keys.begin() + static_cast<std::ptrdiff_t>(chosen_));
        chosen_ = std::min(chosen_, value_.keys.size() - 1);
        isChanged_ = true;
    }

    void showKey() {
        AnyValue::Key& key = value_.keys[chosen_];
        const bool isRange = key.min != key.max;
        const auto changed = [this](bool isEdited) {
            isChanged_ = isChanged_ || isEdited;
            return isEdited;
        };
        const float presets = em(4.6F);
        changed(numbers(name_ + "/at", {&key.at, 1}, {.low = limits().x, .high = limits().y}, em(3)));
        tooltip("Where the chosen key is");
        sameLineInner();
        const float left = ImGui::GetCursorPosX();
        const float width = restOfLine() - iconWidth() - presets - ImGui::GetStyle().ItemInnerSpacing.x;
        if (changed(editNumbers(name_ + "/value", key.min, value_, shown_, field_, width)) && !isRange)
            key.max = key.min;
        sameLineInner();
        if (iconButton(Icon::Dots, name_ + "/key", "The chosen key")) ImGui::OpenPopup((name_ + "key").c_str());
        sameLineInner();
        if (button("Presets", name_ + "/presets", presets)) ImGui::OpenPopup((name_ + "presets").c_str());
        if (isRange) {
            ImGui::SetCursorPosX(left);
            changed(editNumbers(name_ + "/high", key.max, value_, shown_, field_, width));
        }
        if (ImGui::BeginPopup((name_ + "key").c_str())) {
            constexpr std::array eases{
                "Straight to the next", "Smooth to the next", "Step to the next", "Ease in", "Ease out",
                "Ease in and out",      "Cubic Bézier"};
            for (std::size_t i = 0; i < eases.size(); i++) {
                if (!changed(menuItem(eases[i], nullptr, key.ease == static_cast<Ease>(i)))) continue;
                constexpr glm::vec4 overshooting(0.3F, 1.6F, 0.6F, 1);
                key.bezier = detail::bezierOf(key.ease, key.bezier).value_or(overshooting);
                key.ease = static_cast<Ease>(i);
            }
            if (key.ease == Ease::Bezier &&
                changed(ImGui::DragFloat4("##bezier", &key.bezier.x, 0.01F, -4, 4, "%.2f"))) {
                key.bezier.x = std::clamp(key.bezier.x, 0.0F, 1.0F);
                key.bezier.z = std::clamp(key.bezier.z, 0.0F, 1.0F);
            }
            ImGui::Separator();
            if (changed(menuItem("Random between two", nullptr, isRange)))
                key.max =
                    isRange ? key.min : glm::mix(key.min * 0.5F, glm::vec4(0.5F), glm::bvec4(key.min == glm::vec4(0)));
            if (menuItem("Remove key", nullptr, false, value_.keys.size() > 1)) removeKey();
            ImGui::EndPopup();
        }
        showPresets();
    }

    void showPresets() {
        if (!ImGui::BeginPopup((name_ + "presets").c_str())) return;
        for (Preset& preset : presetsFor(value_)) {
            const bool isClicked = curveButton(std::string("menu/").append(preset.name), preset.value, shown_, em(7));
            ImGui::SameLine();
            ImGui::AlignTextToFramePadding();
            if (!ImGui::Selectable(preset.name.c_str()) && !isClicked) continue;
            for (AnyValue::Key& key : preset.value.keys) key.at = glm::mix(span_.x, span_.y, key.at);
            value_ = preset.value;
            chosen_ = 0;
            isChanged_ = true;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    const std::string& name_;
    AnyValue& value_;
    Components shown_;
    const FieldInfo& field_;
    const CurveFrame& frame_;
    glm::vec2 span_;
    glm::vec2 allowedSpan_;
    std::size_t chosen_;
    bool isChanged_ = false;
};

}  // namespace

bool editNumbers(const std::string& name, glm::vec4& numbers, const AnyValue& value, Components shown,
                 const FieldInfo& field, float width) {
    if (Color color{numbers.r, numbers.g, numbers.b, numbers.a}; value.isColor()) {
        if (!colorField(name, color, width)) return false;
        numbers = {color.r, color.g, color.b, color.a};
        return true;
    }
    if (!editor::numbers(name, {&numbers[shown.first], static_cast<std::size_t>(shown.count)}, field, width))
        return false;
    shown.tie(numbers);
    return true;
}

bool curveButton(const std::string& name, const AnyValue& value, Components shown, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::well);
    const bool isClicked = button("", name, width);
    ImGui::PopStyleColor();
    const glm::vec2 extent = extentOf(value, shown);
    const glm::vec2 span(std::min(value.keys.front().at, 0.0F), std::max(value.keys.back().at, 1.0F));
    if (ImGui::IsItemVisible())
        drawCurve(value, shown,
                  {toGlm(ImGui::GetItemRectMin()) + em(0.25F),
                   toGlm(ImGui::GetItemRectSize()) - em(0.5F),
                   {span.x, extent.x},
                   {span.y, extent.y}},
                  theme::accent);
    return isClicked;
}

bool editCurve(const std::string& name, AnyValue& value, Components shown, const FieldInfo& field,
               const CurveFrame& frame) {
    return CurveEditor(name, value, shown, field, frame).run();
}

}  // namespace mote::editor
