#include "model_data.h"
#include "stable_math.h"

namespace mote::detail {
namespace {

glm::quat unitQuaternion(glm::vec4 parts) { return glm::normalize(glm::quat(parts.w, glm::vec3(parts))); }

bool isSkinned(const Bone& bone, const Primitive& primitive) { return bone.skin && !primitive.weights.empty(); }

}  // namespace

glm::vec4 ClipChannel::at(float time) const {
    const bool isSpline = interpolation == Interpolation::CubicSpline;
    const auto valueAt = [&](std::size_t key) { return values[isSpline ? 3 * key + 1 : key]; };
    const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
    if (next == 0) return valueAt(0);
    if (next == times.size() || interpolation == Interpolation::Step) return valueAt(next - 1);
    const float span = times[next] - times[next - 1];
    const float t = (time - times[next - 1]) / span;
    const glm::vec4 from = valueAt(next - 1);
    const glm::vec4 to = valueAt(next);
    if (isSpline) {
        const float rest = 1 - t;
        return glm::mix(from, to, t * t * (3 - 2 * t)) +
               span * t * rest * (rest * values[3 * next - 1] - t * values[3 * next]);
    }
    if (property != Property::Rotation) return glm::mix(from, to, t);
    const glm::quat turn = glm::slerp(unitQuaternion(from), unitQuaternion(to), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

void sampleClip(const ModelData& model, const Clip* clip, float time, std::vector<LocalTransform>& locals) {
    locals.resize(model.bones.size());
    for (std::size_t i = 0; i < locals.size(); i++) locals[i] = model.bones[i].rest;
    if (clip == nullptr) return;
    for (const ClipChannel& channel : clip->channels) {
        LocalTransform& local = locals[channel.bone];
        switch (channel.property) {
            case ClipChannel::Property::Position: local.position = channel.at(time); break;
            case ClipChannel::Property::Rotation: local.rotation = unitQuaternion(channel.at(time)); break;
            case ClipChannel::Property::Scale: local.scale = channel.at(time); break;
        }
    }
}

ModelPose::ModelPose(const ModelData& model) {
    sampleClip(model, nullptr, 0, locals);
    resolve(model);
}

void ModelPose::resolve(const ModelData& model) {
    bones.resize(model.bones.size());
    bounds = {};
    for (std::size_t i = 0; i < bones.size(); i++) {
        const Bone& bone = model.bones[i];
        const glm::mat4 local =
            bone.matrix ? *bone.matrix : composeTransform(locals[i].position, locals[i].rotation, locals[i].scale);
        bones[i] = (bone.parent ? bones[*bone.parent] : glm::mat4(1)) * local;
        if (!bone.mesh) continue;
        for (const Primitive& primitive : model.meshes[*bone.mesh]) {
            if (!isSkinned(bone, primitive)) bounds.add(primitive.bounds.under(bones[i]));
        }
    }
    joints.clear();
    for (const Skin& skin : model.skins) {
        for (const Skin::Joint& joint : skin.joints) {
            joints.push_back(bones[joint.bone] * joint.inverseBind);
            // A skinned vertex is a blend of the positions that each of its joints alone would give it.
            if (!joint.reach.isEmpty()) bounds.add(joint.reach.under(joints.back()));
        }
    }
}

glm::mat4 ModelPose::transformOf(const ModelData& model, std::size_t bone, const Primitive& primitive,
                                 std::size_t vertex) const {
    const std::optional<std::size_t> skin = model.bones[bone].skin;
    if (!skin || primitive.weights.empty()) return bones[bone];
    // As the specification says, the transform of a skinned mesh's own node doesn't count.
    const VertexWeights& own = primitive.weights[vertex];
    glm::mat4 sum(0);
    for (int i = 0; i < 4; i++) {
        if (own.weights[i] > 0) sum += joints[model.skins[*skin].firstJoint + own.joints[i]] * own.weights[i];
    }
    return sum;
}

void ModelPose::writeSurface(const ModelData& model, std::vector<glm::vec3>& positions,
                             std::vector<std::uint32_t>& indices) const {
    positions.clear();
    indices.clear();
    for (std::size_t bone = 0; bone < bones.size(); bone++) {
        const std::optional<std::size_t> own = model.bones[bone].mesh;
        if (!own) continue;
        for (const Primitive& primitive : model.meshes[*own]) {
            // Primitives that share a mesh cover all of it between them, so the whole mesh is written for the first.
            if (primitive.firstIndex > 0) continue;
            const Mesh& mesh = *primitive.mesh;
            const auto first = static_cast<std::uint32_t>(positions.size());
            for (std::size_t i = 0; i < mesh.positions.size(); i++)
                positions.emplace_back(transformOf(model, bone, primitive, i) * glm::vec4(mesh.positions[i], 1));
            for (const std::uint32_t index : mesh.indices) indices.push_back(first + index);
        }
    }
}

}  // namespace mote::detail
