#pragma once

#include <mote/scene.h>

#include <map>

#include "aabb.h"
#include "frustum.h"

namespace mote::detail {

/// A scene's mesh and model nodes with their bounds, side by side in memory for culling.
class MeshIndex {
public:
    void add(Node& node);
    void remove(Node& node);

    /// Brings the bounds up to date. Call before `forEachWithin`.
    void refresh();

    template <class Visit>
    void forEachWithin(const Frustum& frustum, Visit visit) const {
        for (std::size_t i = 0; i < spheres_.size(); i++) {
            if (frustum.touches(glm::vec3(spheres_[i]), spheres_[i].w) &&
                frustum.touches(records_[i].bounds.min, records_[i].bounds.max))
                visit(*records_[i].node);
        }
    }

private:
    struct Record {
        Node* node = nullptr;
        std::shared_ptr<const Mesh> mesh{};  ///< The mesh that `local` bounds. Holding it keeps its address unique.
        Bounds local{};
        Bounds bounds{};
    };
    /// `MeshNode::mesh` is a public member, so a change to it can only be found by polling.
    struct Watched {
        const std::shared_ptr<const Mesh>* member = nullptr;  ///< Null for a model.
        const Mesh* known = nullptr;
    };

    void measure(Node& node);

    std::vector<Record> records_;
    std::vector<Watched> watched_;
    std::vector<glm::vec4> spheres_;  ///< Bounding spheres in world space, with the radius in w.
    NodeList moved_;
    std::map<std::weak_ptr<const Mesh>, Bounds, std::owner_less<>> boundsOfMeshes_;
    std::size_t meshesAfterPruning_ = 0;
};

}  // namespace mote::detail
