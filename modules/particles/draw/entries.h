#pragma once

#include <mote/draw_list.h>

#include "block_viewer.h"
#include "buffer.h"
#include "instance_table.h"
#include "styles.h"
#include "view_camera.h"

namespace mote::detail {

Batch::Pass passOf(const EmitterDef& emitter);

/// Whether the particles need a batch of their own, which has `render`.
inline bool standsApart(const RenderDef& render) {
    return render.material || geometryOf(render) != GeometryKind::Quad || render.blendMode() == Blend::Subtract;
}

inline Batch::Geometry batchGeometryOf(const RenderDef& render) {
    using enum Batch::Geometry;
    return std::array{Quads, Meshes, Rings, Beams, Decals}.at(static_cast<std::size_t>(geometryOf(render)));
}

/// What all instances of one emitter share in a draw list.
struct DrawnPool {
    const EmitterProgram* program = nullptr;
    std::uint32_t style = 0;  ///< The particles' style. A trail's style is the next.
    Batch::Pass pass = Batch::Pass::Transparent;
    bool isHalfResolution = false;
    bool isBlock = false;     ///< Each instance's particles stay together, and aren't sorted among others.
    bool varies = false;      ///< Each particle needs its own `Look`, even without a texture from the game.
    std::uint32_t layer = 0;  ///< In `Entries::layers`.
    Slice entries{};

    [[nodiscard]] const RenderDef& render() const { return program->definition->render; }

    [[nodiscard]] Batch plainBatch() const { return {.pass = pass, .isHalfResolution = isHalfResolution}; }

    [[nodiscard]] std::uint32_t looksEach() const { return program->render.isDetailed ? 2 : 1; }
    [[nodiscard]] bool glows() const { return render().light > 0 && pass != Batch::Pass::Overlay; }

    /// Whether the pool blends additively, so that its order among other such pools makes no difference.
    [[nodiscard]] bool onlyAdds() const {
        const Blend blend = render().blendMode();
        return (blend == Blend::Additive || blend == Blend::OneOne) && render().distortion == 0;
    }
};

/// A range of an entry's results, in the lists of the thread that computed them.
struct ThreadSlice {
    std::uint32_t thread = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// One instance's emitter, or one page of a large one, with what each stage of building a draw list finds for it.
struct Entry {
    Instance* instance = nullptr;
    Emitter* emitter = nullptr;
    std::uint32_t pool = 0;
    /// Breaks ties in depth. This is the trails' rank, since they go under their particles, whose rank is one more.
    std::uint32_t rank = 0;
    Slice slots{};
    bool isLastPage = true;  ///< The last page also shows the births since the last tick.

    // From culling.
    Sight particleSight = Sight::None;
    Sight trailSight = Sight::None;
    bool isViewed = false;   ///< The entry has an `EntryView`.
    std::uint32_t most = 0;  ///< The most billboards that the entry may have.

    // Indices into the draw list's arrays.
    std::uint32_t look = 0;
    std::uint32_t trailLook = 0;
    std::uint32_t firstOverride = 0;
    std::uint32_t firstPoint = 0;
    Slice packed{};  ///< The range among the unsorted billboards, which grows as they are packed.

    // From packing.
    ThreadSlice paths{};
    ThreadSlice lights{};
    std::uint32_t pointCount = 0;
    Bounds particleBounds{};  ///< Around the positions. Only for a block.
    Bounds trailBounds{};
};

/// The further data of an entry that is in sight or gives light.
struct EntryView : ViewedRow {
    EntryView(Entry& itsEntry, const Moment& moment)
        : ViewedRow(*itsEntry.instance, *itsEntry.emitter, moment), entry(itsEntry) {}

    Entry& entry;
    SpawnRequest unborn{};
};

inline Entry& entryOf(const DrawnPart& part) { return static_cast<const EntryView*>(part.row)->entry; }

/// Lists the emitters that a view may show, both by pool and by rank, which is the order that breaks ties.
class Entries {
public:
    static constexpr std::size_t mostPerChunk = 128;

    /// The entries that have the same pass, `layer` and resolution.
    struct Layer {
        Batch plain{};  ///< Describes the layer's plain quads.
        Slice byRank{};
        Slice packed{};  ///< The room of its entries among the unsorted billboards.
    };

    /// Which emitters a draw list includes.
    struct Filter {
        std::uint32_t mask = ~0U;
        bool isOpaqueOnly = false;
        glm::ivec2 layers{INT_MIN, INT_MAX};
        glm::vec2 heights{-forever, forever};  ///< An instance's origin must be above x, and at most y.
        bool keepsEffectsTogether = false;     ///< Makes every pool a block.
    };

    /// What the emitters' storages have room for. A draw list of this capacity needn't grow as their counts rise.
    struct Capacity {
        std::size_t emitters = 0;
        std::size_t billboards = 0;
        std::size_t looks = 0;
        std::size_t lights = 0;
        std::size_t trailPoints = 0;
        std::size_t trailParticles = 0;
        std::size_t previewBatches = 0;
    };

    std::vector<DrawnPool> pools;       ///< By the index of their style, so with unused ones between.
    std::vector<Entry> all;             ///< By pool.
    Buffer<EntryView> views;            ///< By entry.
    std::vector<std::uint32_t> byRank;  ///< Indices into `all`: by layer, and then by rank.
    std::vector<Layer> layers;          ///< In the order to draw them.
    std::vector<Slice> chunks;          ///< Ranges of `all`. Each has entries of one pool, and is one job for a thread.
    Capacity capacity;
    bool hasGpuEmitters = false;

    void reserve(std::size_t emitters, std::size_t entries);

    /// Adds the styles of all effects that play to `table`.
    void list(InstanceTable& instances, const Filter& filter, StyleTable& table);

    [[nodiscard]] std::span<const std::uint32_t> ranksOf(const Layer& layer) const {
        return {byRank.data() + layer.byRank.begin, byRank.data() + layer.byRank.end};
    }

private:
    struct Row {
        Instance* instance;
        Emitter* emitter;
        std::uint32_t pool;
        std::uint32_t pages;
    };

    void addPools(const Instance& instance, std::uint32_t firstStyle, const StyleTable& table);
    void expect(const Emitter& emitter, const DrawnPool& pool);
    void formLayers();
    void formChunks();

    std::vector<Row> rows_;  ///< By rank.
    std::vector<std::uint32_t> poolOrder_;
};

}  // namespace mote::detail
