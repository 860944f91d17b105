#include "chunk_packer.h"

#include "look_maker.h"

namespace mote::detail {
namespace {

/// An entry's live particles may be out of sight while its newborn are in sight.
bool hasBillboards(const DrawnPart& part) {
    const Entry& entry = entryOf(part);
    return part.firstSlot == DrawnPart::unborn ? entry.most > 0 : entry.particleSight != Sight::None;
}

}  // namespace

ChunkPacker::ChunkPacker(const Target& target, const ViewCamera& camera, Slice chunk, ThreadResults& results,
                         std::size_t thread)
    : target_(target),
      camera_(camera),
      chunk_(chunk),
      pool_(target.entries.pools[target.entries.all[chunk.begin].pool]),
      results_(results),
      thread_(static_cast<std::uint32_t>(thread)),
      glows_(pool_.glows()) {}

void ChunkPacker::pack(Workspace& workspace, const Surroundings& surroundings) {
    simd_ = workspace.simd;
    const auto forEachView = [this](auto visit) {
        for (std::size_t i = chunk_.begin; i < chunk_.end; i++) {
            if (target_.entries.all[i].isViewed) visit(target_.entries.views.data()[i]);
        }
    };
    if (glows_) results_.gatherers.assign(chunk_.end - chunk_.begin, {});
    const std::optional<TrailDef>& trail = pool_.program->definition->trail;
    const bool isRibbon = trail && trail->mode == TrailMode::Ribbon;
    BlockViewer viewer(workspace, surroundings, *pool_.program, *this);
    forEachView([&](const EntryView& view) {
        const Entry& entry = view.entry;
        if (glows_ || entry.particleSight != Sight::None || entry.trailSight != Sight::None)
            viewer.addLive(view, entry.slots);
        if (!isRibbon) return;
        // A ribbon joins the live particles and the newborn.
        viewer.addUnborn(view, view.unborn);
        viewer.flush();
        finish(view);
    });
    if (isRibbon) return;
    forEachView([&](const EntryView& view) { viewer.addUnborn(view, view.unborn); });
    viewer.flush();
    forEachView([this](const EntryView& view) { finish(view); });
}

void ChunkPacker::addBillboards(const DrawnBlock& block) {
    BlockBillboards made;
    makeBillboards(block, *pool_.program, camera_, made);
    if (!isAnySet(made.seen)) return;
    const Slice layer = target_.entries.layers[pool_.layer].packed;
    if (!pool_.varies && !block.context->channels.has(TextureIndex)) {
        for (const DrawnPart& part : block.parts) {
            if (hasBillboards(part)) keepBillboards(block, part, made, entryOf(part).look, 0, layer, target_.packed);
        }
        return;
    }
    const LookMaker maker(block, pool_, camera_, target_.styles);
    for (const DrawnPart& part : block.parts) {
        if (!hasBillboards(part)) continue;
        std::size_t count = 0;
        for (const std::uint64_t word : seenOf(part, made.seen)) count += countOf(word);
        const std::size_t first = target_.looks.count.fetch_add(count * pool_.looksEach(), std::memory_order_relaxed);
        keepBillboards(block, part, made, static_cast<std::uint32_t>(first), pool_.looksEach(), layer, target_.packed);
        maker.write(part, made.seen, target_.looks.items.data() + first);
    }
}

void ChunkPacker::visit(const DrawnBlock& block) {
    if (glows_) {
        const VectorArray glow = LightGatherer::glowOf(block, tintsOf(block, nullptr), pool_.render().light);
        const Entry* first = &target_.entries.all[chunk_.begin];
        for (const DrawnPart& part : block.parts)
            results_.gatherers[static_cast<std::size_t>(&entryOf(part) - first)].gather(block, part, glow);
    }
    for (const DrawnPart& part : block.parts) {
        if (entryOf(part).trailSight != Sight::None) results_.trails.add(block, part, camera_);
    }
    if (std::any_of(block.parts.begin(), block.parts.end(), hasBillboards)) addBillboards(block);
}

void ChunkPacker::finish(const EntryView& view) {
    Entry& entry = view.entry;
    if (glows_) {
        entry.lights = {thread_, static_cast<std::uint32_t>(results_.lights.size())};
        results_.gatherers[static_cast<std::size_t>(&entry - &target_.entries.all[chunk_.begin])].finish(
            results_.lights);
        entry.lights.end = static_cast<std::uint32_t>(results_.lights.size());
    }
    if (entry.trailSight != Sight::None) {
        results_.trails.finish(view, camera_, simd_, pool_.onlyAdds());
        entry.paths.thread = thread_;
    }
    for (std::size_t i = entry.packed.begin; pool_.isBlock && i < entry.packed.end; i++)
        entry.particleBounds.add(target_.packed.billboards.data()[i].position);
}

}  // namespace mote::detail
