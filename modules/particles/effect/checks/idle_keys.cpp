#include "idle_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "component_access.h"
#include "program.h"

namespace mote::detail {
namespace {

void warnIf(bool isIdle, const Site& site, std::string_view key, std::string_view reason) {
    if (isIdle) site.key(key).report(fmt::format("'{}' does nothing {}", key, reason), Severity::Warning);
}

/// Whether any of the value's angles is about x or y.
bool tilts(const Value<Angles>& value) {
    const auto isTilted = [](const Angles& angles) { return angles.x != 0 || angles.y != 0; };
    const auto hasTilted = [&](const Range<Angles>& range) { return isTilted(range.min) || isTilted(range.max); };
    if (const auto* constant = std::get_if<Angles>(&value.form)) return isTilted(*constant);
    if (const auto* range = std::get_if<Range<Angles>>(&value.form)) return hasTilted(*range);
    if (const auto* pick = std::get_if<Pick<Angles>>(&value.form)) return std::ranges::any_of(pick->options, isTilted);
    const auto* curve = std::get_if<Curve<Angles>>(&value.form);
    return curve != nullptr && std::ranges::any_of(curve->keys, hasTilted, &Key<Angles>::range);
}

void checkAngles(const EmitterDef& emitter, const Site& site) {
    // The user's GLSL may give those angles a meaning of its own.
    const auto isShader = [](const Component& affector) { return affector.type() == "shader"; };
    if (!emitter.render.mesh.isEmpty() || emitter.render.facing == Facing::Fixed ||
        std::ranges::any_of(emitter.affectors, isShader))
        return;
    for (const auto& [key, value] :
         {std::pair("rotation", &emitter.start.rotation), std::pair("spin", &emitter.start.spin)}) {
        if (!tilts(*value)) continue;
        site.key("start").key(key).report(
            fmt::format("a quad turns only about z, so the other two angles of '{}' do nothing; give it a 'mesh' or "
                        "`facing: fixed` to turn it about all three",
                        key),
            Severity::Warning);
    }
}

void checkDepth(const EmitterDef& emitter, const Site& site) {
    if (emitter.render.ring || !emitter.render.mesh.isEmpty()) return;
    if (emitter.start.stretchWithDepth) {
        site.key("start").key("stretch").report(
            "the third factor of 'stretch' does nothing without a 'mesh' or a 'ring'", Severity::Warning);
    }
    for (std::size_t i = 0; i < emitter.affectors.size(); i++) {
        const ComponentType* type = ComponentAccess::type(emitter.affectors[i]);
        if (type != nullptr && type->scalesDepth != nullptr)
            warnIf(type->scalesDepth(ComponentAccess::self(emitter.affectors[i])), site.key("affectors").item(i), "z",
                   "without a 'mesh' or a 'ring'");
    }
}

void checkSteps(const EmitterDef& emitter, const Site& site) {
    const std::string_view type = emitter.shape.type();
    if (!emitter.shape.steps || (type != "point" && type != "box" && type != "mesh")) return;
    bool isRead = false;
    forEachLeaf(&emitter, typeOf<EmitterDef>(), {},
                [&](const FieldInfo& field, const void* leaf, const FieldType& leafType, const Site&) {
                    const std::optional<Sampler> sampler = makeSampler(field, leaf, leafType);
                    isRead = isRead || (sampler && sampler->parameterName == "step");
                });
    warnIf(!isRead, site.key("shape"), "steps", fmt::format("in a {}, unless a curve has `over: step`", type));
}

void checkSurface(const EmitterDef& emitter, const Site& site) {
    const RenderDef& render = emitter.render;
    const bool dissolves = render.dissolve != Value<float>(0);
    const bool facesEye = geometryOf(render) == GeometryKind::Quad &&
                          (render.facing == Facing::Camera || render.facing == Facing::Stretched);
    warnIf(render.halfResolution && !isDrawnAtHalfResolution(emitter), site, "half_resolution",
           "on the overlay, with 'distortion', or where 'blend' is opaque, multiplies or subtracts");
    warnIf(render.dissolveEdge && !dissolves, site, "dissolve_edge", "without 'dissolve'");
    warnIf(render.fresnel && (facesEye || render.decal) && !sharesSurface(emitter), site, "fresnel",
           "on a decal, or on a quad that faces the camera");
    warnIf(!render.depthTest &&
               (render.blendMode() == Blend::Opaque || render.decal || emitter.channel == DrawChannel::Overlay),
           site, "depth_test", "on the overlay, on a decal, or where 'blend' is opaque");
    for (std::size_t i = 0; i < render.layers.size(); i++) {
        if (render.layers[i].use == LayerUse::Erode && !dissolves)
            site.key("layers").item(i).key("use").report("a layer that erodes does nothing without 'dissolve'",
                                                         Severity::Warning);
    }
}

void checkGeometry(const EmitterDef& emitter, const Site& site) {
    const RenderDef& render = emitter.render;
    warnIf(render.decal && emitter.channel == DrawChannel::Overlay, site, "decal",
           "on the overlay, where nothing is solid");
    warnIf(render.swivel && render.facing != Facing::Fixed, site, "swivel", "without `facing: fixed`");
    warnIf(render.sides != Sides::Auto && render.mesh.isEmpty(), site, "sides", "without a 'mesh'");
    warnIf(render.decal && render.soft > 0, site, "soft", "on a decal");
    if (!render.beam) return;
    const Beam& beam = *render.beam;
    warnIf(render.facing != Facing::Camera, site, "facing", "on a beam, which always faces the camera");
    warnIf(render.pivot != glm::vec2(0), site, "pivot", "on a beam");
    warnIf(beam.segments == 1 && beam.jitter != Value<float>(0), site.key("beam"), "jitter", "with one segment");
    warnIf(beam.segments == 1 && beam.bow != Value<float>(0), site.key("beam"), "bow", "with one segment");
    warnIf(beam.jitterRate != Beam{}.jitterRate && beam.jitter == Value<float>(0) && beam.branches == 0,
           site.key("beam"), "jitter_rate", "without 'jitter' or 'branches'");
}

}  // namespace

void warnOfIdleKeys(const EmitterDef& emitter, const Site& site) {
    checkAngles(emitter, site);
    checkDepth(emitter, site);
    checkSteps(emitter, site);
    checkSurface(emitter, site.key("render"));
    checkGeometry(emitter, site.key("render"));
    warnIf(emitter.follow && emitter.space != Space::Parent, site, "follow", "without `space: parent`");
    warnIf(emitter.ignoreRotation && emitter.space != Space::Parent, site, "ignore_rotation",
           "without `space: parent`");
    warnIf(emitter.ignoreScale && emitter.space != Space::Parent, site, "ignore_scale", "without `space: parent`");
    warnIf(emitter.trail && !emitter.trail->split && emitter.trail->mode != TrailMode::Ribbon, site.key("trail"),
           "split", "without `mode: ribbon`");
    warnIf(emitter.trail && emitter.trail->swivel && !emitter.trail->across, site.key("trail"), "swivel",
           "without 'across'");
    warnIf(emitter.trail && emitter.trail->outlives && emitter.trail->mode == TrailMode::Ribbon, site.key("trail"),
           "outlives", "on a ribbon, which is made of the living");
}

void warnOfIdleKeys(const SubEmitter& entry, const EmitterDef* child, const Site& site) {
    if (entry.diesWithParent && entry.when == When::Death)
        site.key("dies_with_parent")
            .report("with `when: death`, 'dies_with_parent' lets nothing live beyond its first tick",
                    Severity::Warning);
    if (child == nullptr || child->space != Space::Parent) return;
    constexpr std::string_view reason = "for a child with `space: parent`, which takes its parent's whole frame";
    warnIf(entry.inheritDirection, site, "inherit_direction", reason);
    warnIf(entry.inheritRotation, site, "inherit_rotation", reason);
    warnIf(entry.inheritSize, site, "inherit_size", reason);
}

void warnIfWithoutParent(const EmitterDef& emitter, const EffectDef& definition, const Site& site) {
    const auto setsItOff = [&emitter](const EffectPart& part) {
        const auto* other = std::get_if<EmitterDef>(&part);
        return other != nullptr && std::ranges::count(other->subEmitters, emitter.name, &SubEmitter::emitter) > 0;
    };
    if (emitter.space == Space::Parent && std::ranges::none_of(definition.emitters, setsItOff)) {
        site.key("space").report(
            "`space: parent` is the same as `local` until this emitter, or its effect, is named in 'sub_emitters'",
            Severity::Warning);
    }
}

}  // namespace mote::detail
