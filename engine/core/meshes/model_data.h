#pragma once

#include <mote/model.h>

#include <glm/gtc/quaternion.hpp>

#include "aabb.h"

namespace mote::detail {

enum class TextureWrap { Repeat, Clamp, Mirror };

struct ModelTexture {
    std::shared_ptr<const Image> image{};  ///< Null if the material has no such texture.
    TextureWrap wrapU = TextureWrap::Repeat;
    TextureWrap wrapV = TextureWrap::Repeat;
    bool isNearest = false;

    auto operator<=>(const ModelTexture&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// glTF's metallic-roughness material. Colours are in linear light.
struct ModelMaterial {
    enum class Shading { Matte, Physical, Unlit };

    Shading shading = Shading::Matte;
    glm::vec4 color{1};
    glm::vec3 emissive{0};
    float metallic = 0;
    float roughness = 1;
    float normalScale = 1;
    float alphaCutoff = 0;
    bool isDoubleSided = true;
    ModelTexture colorMap{};
    ModelTexture emissiveMap{};
    ModelTexture normalMap{};
    ModelTexture metallicRoughnessMap{};
};

struct VertexWeights {
    glm::uvec4 joints{0};  ///< Indices into `Skin::joints`.
    glm::vec4 weights{0};  ///< They add up to 1.
};

/// A range of a mesh's triangles that has one material.
struct Primitive {
    std::shared_ptr<const Mesh> mesh{};
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    std::optional<std::size_t> material{};
    std::vector<VertexWeights> weights{};  ///< One for each vertex, or none.
    Bounds bounds{};
};

struct LocalTransform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

/// A node of the model file's hierarchy.
struct Bone {
    std::string name{};
    std::optional<std::size_t> parent{};  ///< Always an earlier bone.
    LocalTransform rest{};
    std::optional<glm::mat4> matrix{};  ///< Replaces `rest`. Such a bone isn't animated.
    std::optional<std::size_t> mesh{};
    std::optional<std::size_t> skin{};
};

struct Skin {
    struct Joint {
        std::size_t bone = 0;
        glm::mat4 inverseBind{1};
        Bounds reach{};  ///< The vertices that the joint moves, in their mesh's space.
    };

    std::vector<Joint> joints{};
    std::size_t firstJoint = 0;  ///< Index among the joints of all the model's skins.
};

/// Keys for one property of one bone.
struct ClipChannel {
    enum class Property { Position, Rotation, Scale };
    enum class Interpolation { Linear, Step, CubicSpline };

    std::size_t bone = 0;
    Property property = Property::Position;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times{};
    /// One for each time; for a spline three: the tangent before, the value, and the tangent after.
    std::vector<glm::vec4> values{};

    /// The value at `time`. A rotation is a quaternion, as x, y, z and w.
    [[nodiscard]] glm::vec4 at(float time) const;
};

struct Clip {
    std::string name{};
    float length = 0;
    std::vector<ClipChannel> channels{};
};

struct ModelData {
    AssetPath file{};
    std::vector<Bone> bones{};
    std::vector<std::vector<Primitive>> meshes{};
    std::vector<ModelMaterial> materials{};
    std::vector<Skin> skins{};
    std::vector<Clip> clips{};

    static const ModelData& of(const Model& model) { return *model.data_; }
    static Model share(ModelData data);

    [[nodiscard]] const Clip* findClip(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> findBone(std::string_view name) const;
};

/// Where a model's bones are at one moment, in the model's own space.
struct ModelPose {
    ModelPose() = default;
    /// The rest pose.
    explicit ModelPose(const ModelData& model);

    std::vector<LocalTransform> locals;
    std::vector<glm::mat4> bones;
    std::vector<glm::mat4> joints;  ///< Those of all skins, each times its inverse bind matrix.
    Bounds bounds;

    /// Works out the other members from `locals`.
    void resolve(const ModelData& model);
    /// The matrix from a vertex of one of `bone`'s primitives into the model's space.
    [[nodiscard]] glm::mat4 transformOf(const ModelData& model, std::size_t bone, const Primitive& primitive,
                                        std::size_t vertex) const;
    /// Replaces `positions` and `indices` by all of the model's triangles in this pose.
    void writeSurface(const ModelData& model, std::vector<glm::vec3>& positions,
                      std::vector<std::uint32_t>& indices) const;
};

/// Sets `locals` to the rest pose, and then applies `clip` at `time`, unless `clip` is null.
void sampleClip(const ModelData& model, const Clip* clip, float time, std::vector<LocalTransform>& locals);

}  // namespace mote::detail
