#pragma once

#include <mote/draw_list.h>

#include "arrangement.h"
#include "gpu_queue.h"

namespace mote::detail {

/// For a draw list that has emitters on the GPU: how the GPU is to sort their particles together with the CPU's.
///
/// The parts of a layer are laid side by side in the order of their ranks, and a stable sort does the rest. All members
/// of a block get one key, so they stay together.
class GpuDrawPlan {
public:
    /// A GPU emitter's particles or trails, whose billboards or points a shader makes.
    struct Source {
        RowRef row;
        std::uint32_t inputs = 0;  ///< This and `look` are the indices of the `glsl::Tick` and the `glsl::LookInputs`.
        std::uint32_t look = 0;
        std::size_t preview = 0;   ///< Births since the last tick, which are drawn ahead of it.
        std::size_t reported = 0;  ///< The particle count of the GPU's last report.
        bool isTrail = false;
        bool varies = false;
        Slice uniforms{};  ///< The `shader` affector's uniforms, among the list's.
        std::shared_ptr<const MeshSampler> mesh{};
    };

    /// One emitter's share of a layer: a GPU emitter's `Source`, or billboards from the CPU.
    struct Part {
        std::uint32_t rank = 0;
        std::optional<std::size_t> source{};
        Slice billboards{};  ///< Without a source: the list's own.
        std::optional<std::uint32_t> blockKey{};
        Batch apart{};  ///< With `isApart`: the part is drawn by itself, and only cuts the layer's quads at its place.
        bool isApart = false;
    };

    struct Layer {
        Slice parts{};
        bool isOrderless = false;
    };

    /// One indirect draw: of a layer's quads between two parts that are drawn apart, or of a source's trails.
    struct Cut {
        std::size_t layer = 0;
        std::optional<std::size_t> from{};
        std::optional<std::size_t> to{};
        const RenderDef* geometry = nullptr;  ///< Null for quads.
        std::optional<std::size_t> trails{};
        std::size_t particles = 0;  ///< The particle count, as far as the CPU knows.
    };

    std::weak_ptr<const void> world;
    glm::dvec3 worldOrigin{0};
    InputList inputs;
    std::vector<Source> sources;
    std::vector<Part> parts;
    std::vector<Layer> layers;
    std::vector<Cut> cuts;
    std::vector<std::uint32_t> keys;  ///< For each of the list's billboards.

    static const GpuDrawPlan& of(const DrawList& list);

    void clear();
    /// Adds the CPU's ranges since the last call as a part. With `blockKey` they are a block, which `batch` describes.
    void addLocal(Arrangement& arrangement, Sort sort, std::uint32_t rank, std::optional<std::uint32_t> blockKey = {},
                  Batch batch = {});
    /// Adds a part for the last of `sources`.
    void addGpuEmitter(std::uint32_t rank, std::optional<std::uint32_t> blockKey, const Batch& batch);
    /// `plain` describes the layer's plain quads.
    void endLayer(const Batch& plain, bool isOrderless, std::vector<Batch>& batches);

private:
    /// Each part costs a work group at least, so neighbours that are on the CPU become one.
    void joinLocalParts();
    void addCut(const Cut& cut, Batch batch, std::vector<Batch>& batches);
    void addApart(Part part, std::vector<Batch>& batches);

    std::size_t layerStart_ = 0;
    std::vector<std::size_t> dividers_;
};

}  // namespace mote::detail
