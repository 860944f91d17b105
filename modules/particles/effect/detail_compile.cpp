#include <bit>
#include <cstddef>
#include <cstring>

#include "emitter_compile.h"
#include "hash.h"

// The values of `render` that reach the shaders through a `LookDetail`, on either back end.
namespace mote::detail {
namespace {

class DetailCompiler {
public:
    DetailCompiler(EmitterProgram& program, const Bindings& bindings)
        : render_(program.definition->render), compiled_(program.render), bindings_(bindings) {}

    /// Compiles `value` for `place`, which is a member of `RenderProgram::detail`. Returns the value's sampler.
    template <class T>
    Sampler add(const Value<T>& value, float& place, bool isPerSecond = false) {
        Sampler sampler =
            compileValue(&render_, typeOf<RenderDef>(), &value, bindings_, Sampler::Over::Life, hashText("render"));
        const bool isConstant = sampler.form == Sampler::Form::Constant && !isPerSecond;
        const glm::vec4 base = isConstant ? sampler.keys.front().min : glm::vec4(0);
        if (!isPerSecond) std::memcpy(&place, &base, static_cast<std::size_t>(sampler.components()) * sizeof(float));
        if (isConstant || sampler.isConstant(0)) return sampler;
        const auto offset = reinterpret_cast<const char*>(&place) - reinterpret_cast<const char*>(&compiled_.detail);
        compiled_.details.push_back({sampler, static_cast<std::size_t>(offset) / sizeof(float), isPerSecond});
        return sampler;
    }

private:
    const RenderDef& render_;
    RenderProgram& compiled_;
    const Bindings& bindings_;
};

void addRing(DetailCompiler& details, const Ring& ring, RenderProgram& compiled) {
    LookDetail& detail = compiled.detail;
    const std::array lengths{details.add(ring.inner, detail.ring.x), details.add(ring.outer, detail.ring.y),
                             details.add(ring.innerHeight, detail.ring.z),
                             details.add(ring.outerHeight, detail.ring.w)};
    details.add(ring.arc, detail.arc);
    glm::vec4 most(0);
    for (int i = 0; const Sampler& length : lengths) {
        const bool isKnown = length.form != Sampler::Form::Parameter;
        compiled.reachesFurther = compiled.reachesFurther || !isKnown;
        most[i++] = isKnown ? sampleMagnitude(length, {}) : 0;
    }
    // The ring's radius replaces the quad's half width of 0.5.
    compiled.reach += std::max(glm::length(glm::vec2(most.x, most.z)), glm::length(glm::vec2(most.y, most.w))) - 0.5F;
}

bool scalesDepth(const ComponentProgram& affector) {
    return affector.type->scalesDepth != nullptr && affector.type->scalesDepth(affector.self);
}

}  // namespace

bool hasLayeredSurface(const RenderDef& render) {
    return !render.layers.empty() || render.dissolveEdge || render.fresnel || render.wrap ||
           render.filter != Filter::Linear || render.uvTiling != Value<glm::vec2>(glm::vec2(1));
}

std::pair<LookDetail, LookDetail> detailLimits(const RenderProgram& render, const SampleInputs& inputs) {
    auto least = std::bit_cast<DetailFloats>(render.detail);
    DetailFloats most = least;
    for (const DetailProgram& detail : render.details) {
        const auto [low, high] = sampleLimits(detail.sampler, inputs);
        for (int i = 0; i < detail.sampler.components() && !detail.isPerSecond; i++) {
            least.at(detail.place + static_cast<std::size_t>(i)) = low[i];
            most.at(detail.place + static_cast<std::size_t>(i)) = high[i];
        }
    }
    return {std::bit_cast<LookDetail>(least), std::bit_cast<LookDetail>(most)};
}

void compileDetails(EmitterProgram& program, const Bindings& bindings) {
    const RenderDef& render = program.definition->render;
    RenderProgram& compiled = program.render;
    const bool isSolid = render.ring || !render.mesh.isEmpty();
    if (isSolid && program.definition->start.stretchWithDepth)
        program.depthChannel = program.addChannels({".stretch.z"});
    compiled.hasDepth = program.depthChannel || (isSolid && std::ranges::any_of(program.affectors, scalesDepth));
    compiled.reachesFurther = compiled.hasDepth || render.beam || render.decal;
    compiled.isDetailed = compiled.reachesFurther || render.ring || render.varyingIntensity || !render.layers.empty() ||
                          render.uvTiling != Value<glm::vec2>(glm::vec2(1));
    if (!compiled.isDetailed) return;

    DetailCompiler details(program, bindings);
    LookDetail& detail = compiled.detail;
    if (render.varyingIntensity) details.add(*render.varyingIntensity, detail.intensity);
    details.add(render.uvTiling, detail.uvTiling.x);
    for (std::size_t i = 0; i < render.layers.size(); i++) {
        details.add(render.layers[i].amount, detail.amounts[static_cast<int>(i)]);
        details.add(render.layers[i].offset, detail.layerOffsets.at(i).x);
        details.add(render.layers[i].scroll, detail.layerOffsets.at(i).x, true);
    }
    if (render.ring) addRing(details, *render.ring, compiled);
    if (render.decal) details.add(render.decal->depth, detail.depth);
    if (!render.beam) return;
    details.add(render.beam->to, detail.to.x);
    details.add(render.beam->jitter, detail.jitter);
    details.add(render.beam->bow, detail.bow);
}

}  // namespace mote::detail
