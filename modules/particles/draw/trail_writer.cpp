#include "trail_writer.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trail_writer.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The arrays of a block of trail points. Each has spare items for a whole vector.
struct PointBlock {
    explicit PointBlock(BlockContext& context)
        : along(context.scratch.take()),
          length(context.scratch.take()),
          size(context.scratch.take()),
          color{context.scratch.take(), context.scratch.take(), context.scratch.take(), context.scratch.take()},
          ids(context.channels.ids()) {}

    float* along;
    float* length;
    float* size;
    std::array<float*, 4> color;
    std::uint32_t* ids;
};

/// Fills in the points from `begin` to `end` with their path's length and id, and one source's size and colour.
HWY_INLINE void spreadSource(const PointBlock& block, std::size_t begin, std::size_t end,
                             const TrailTracer::Source& source, float length, std::uint32_t id) {
    for (std::size_t i = begin; i < end; i += lanes) {
        store(block.length, i, splat(length));
        store(block.size, i, splat(source.size));
        for (std::size_t c = 0; c < block.color.size(); c++) store(block.color[c], i, splat(source.color[c]));
        hn::StoreU(splatBits(id), BitsTag(), block.ids + i);
    }
}

/// Gives the context's count of `points` their width, their colour and their place on the texture.
void shadePoints(BlockContext& context, const EmitterProgram& program, const PointBlock& block, TrailPoint* points) {
    const Scratch::Scope scope(context.scratch);
    const std::size_t count = context.count;
    for (std::size_t i = 0; i < count; i += lanes)
        store(context.lifeArray, i, load(block.along, i) / load(block.length, i));
    const RenderProgram& render = program.render;
    const TrailDef& trail = program.definition->trail.value();
    const std::array<Numbers, 4> curve = context.sample(render.trailColor);
    const Numbers widths = render.trailWidth ? context.sample(*render.trailWidth)[0] : Numbers(block.size);
    if (dissolvesTrails(program)) {
        const Numbers amounts = context.sample(render.dissolve)[0];
        for (std::size_t i = 0; i < count; i++) points[i].unused = std::bit_cast<std::uint32_t>(amounts[i]);
    }
    const float widthScale = render.trailWidth ? context.frame.scale : 1;
    const F tile = splat(std::max(trail.tileLength * context.frame.scale, 1e-6F));
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto part = [&](std::size_t c) HWY_ATTR { return load(block.color[c], i) * load(curve[c], i); };
        hn::StoreU(packColor(part(0), part(1), part(2), part(3)), BitsTag(), block.ids + i);
        store(block.size, i, load(widths, i) * widthScale);
        store(block.along, i, trail.uv == TrailUv::Tile ? load(block.along, i) / tile : load(context.lifeArray, i));
    }
    for (std::size_t i = 0; i < count; i++) {
        points[i].width = block.size[i];
        points[i].u = block.along[i];
        points[i].color = block.ids[i];
    }
}

Bounds placeBoundsKernel(std::span<const TrailTracer::Place> places) {
    // Each group of four places fills whole vectors, so a lane always holds the same coordinate.
    constexpr std::size_t perGroup = widestVector / 4;
    std::array<float, widestVector> low;
    std::array<float, widestVector> high;
    const std::size_t grouped = places.size() / perGroup * perGroup;
    for (std::size_t lane = 0; lane < widestVector; lane += lanes) {
        F lowest = splat(forever);
        F highest = splat(-forever);
        for (std::size_t i = 0; i < grouped; i += perGroup) {
            const F numbers = load(reinterpret_cast<const float*>(places.data() + i), lane);
            lowest = min(numbers, lowest);
            highest = max(numbers, highest);
        }
        store(low.data(), lane, lowest);
        store(high.data(), lane, highest);
    }
    Bounds bounds;
    for (std::size_t at = 0; at < widestVector; at += 4)
        bounds.add(Bounds{{low[at], low[at + 1], low[at + 2]}, {high[at], high[at + 1], high[at + 2]}});
    for (const TrailTracer::Place& place : places.subspan(grouped)) bounds.add(glm::vec3(place.x, place.y, place.z));
    return bounds;
}

void writeTrailsKernel(BlockContext& context, const EntryView& view, const TrailTracer& tracer, TrailPoint* points) {
    const EmitterProgram& program = *view.emitter->program;
    const bool isRibbon = program.render.trailPoints == 0;
    const std::uint32_t look = view.entry.trailLook;
    const PointBlock block(context);
    std::size_t filled = 0;
    const auto flush = [&]() HWY_ATTR {
        context.count = std::exchange(filled, 0);
        shadePoints(context, program, block, points);
        points += context.count;
    };
    for (std::size_t n = view.entry.paths.begin; n < view.entry.paths.end; n++) {
        const TrailTracer::Path path = tracer.paths[n];
        const TrailTracer::Place* places = tracer.places.data() + path.firstPlace;
        const float length = places[path.count - 1].along;
        for (std::size_t done = 0; done < path.count;) {
            const std::size_t count = isRibbon ? 1 : std::min(path.count - done, blockSize - filled);
            const TrailTracer::Source& source = tracer.sources[path.firstSource + (isRibbon ? done : 0)];
            spreadSource(block, filled, filled + count, source, length, path.id);
            const std::array<float, 4> acrossAndSize{source.across.x, source.across.y, source.across.z, source.size};
            // Three 16-byte stores are quicker than one for each member. `shadePoints` fills in the rest.
            for (std::size_t i = 0; i < count; i++) {
                TrailPoint* point = points + filled + i;
                const std::array<std::uint32_t, 4> ending{0, look, 0, 0};
                prefetch(point + 24);
                std::memcpy(static_cast<void*>(point), &places[done + i], sizeof(TrailTracer::Place));
                std::memcpy(reinterpret_cast<std::byte*>(point) + offsetof(TrailPoint, across), &acrossAndSize,
                            sizeof(acrossAndSize));
                std::memcpy(reinterpret_cast<std::byte*>(point) + offsetof(TrailPoint, color), &ending, sizeof(ending));
                block.along[filled + i] = places[done + i].along;
            }
            if (done == 0) points[filled].startsTrail = 1;
            done += count;
            filled += count;
            if (filled == blockSize) flush();
        }
    }
    if (filled > 0) flush();
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(writeTrailsKernel);
HWY_EXPORT(placeBoundsKernel);

detail::Bounds detail::boundsOf(InstructionSet simd, std::span<const TrailTracer::Place> places) {
    return simd.pick(HWY_DISPATCH_TABLE(placeBoundsKernel))(places);
}

void detail::writeTrails(Workspace& workspace, const Surroundings& surroundings, const EntryView& view,
                         const TrailTracer& tracer, TrailPoint* points) {
    const Scratch::Scope scope(workspace.scratch);
    BlockContext context = contextFor(workspace, surroundings, *view.instance, *view.emitter, view.at.frame);
    // A trail's curves run along its length, which takes the place of a life.
    context.channels = workspace.block->ownChannels(basicChannels);
    context.lifeArray = workspace.scratch.take();
    context.knowsLife = true;
    context.phase = view.emitter->storage.has(BirthPhase) ? 0 : view.at.phase;
    MOTE_KERNEL(context, writeTrailsKernel)(context, view, tracer, points);
}

}  // namespace mote
#endif
