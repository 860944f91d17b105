#include <set>

#include "gltf_document.h"
#include "scalar_text.h"

namespace mote::detail::gltf {
namespace {

ClipChannel readChannel(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler, ClipChannel channel) {
    using Interpolation = ClipChannel::Interpolation;
    if (sampler.interpolation == "STEP") channel.interpolation = Interpolation::Step;
    if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::CubicSpline;
    for (const glm::vec4 time : readVectors(file, sampler.input, 1, 1)) {
        require(std::abs(time.x) < 1e9F && (channel.times.empty() || time.x >= channel.times.back()),
                "the times of an animation's keys don't rise");
        channel.times.push_back(time.x);
    }
    const int components = channel.property == ClipChannel::Property::Rotation ? 4 : 3;
    channel.values = readVectors(file, sampler.output, components, components);
    require(!channel.times.empty() &&
                channel.values.size() ==
                    channel.times.size() * (channel.interpolation == Interpolation::CubicSpline ? 3 : 1),
            "an animation doesn't have a value for each of its times");
    for (const glm::vec4 value : channel.values)
        require(glm::all(glm::lessThan(glm::abs(value), glm::vec4(1e9F))), "an animation's key is not finite");
    return channel;
}

}  // namespace

void readClips(const tinygltf::Model& file, std::span<const std::size_t> boneOf, MeshReading& reading,
               ModelData& model) {
    static constexpr std::array<std::string_view, 3> properties{"translation", "rotation", "scale"};
    std::size_t keys = 0;
    std::set<std::string> names;
    for (const tinygltf::Animation& animation : file.animations) {
        const bool hasName = !animation.name.empty() && names.insert(animation.name).second;
        Clip clip{hasName ? animation.name : std::to_string(model.clips.size())};
        for (const tinygltf::AnimationChannel& source : animation.channels) {
            const auto property = findWord(source.target_path, properties);
            if (!property || source.target_node < 0) {
                reading.warn("clips move, turn and scale bones; their keys for " + quote(source.target_path) +
                             " are left out");
                continue;
            }
            require(source.target_node < std::ssize(boneOf), "it refers to a part that isn't there");
            const ClipChannel& channel = clip.channels.emplace_back(readChannel(
                file, itemAt(animation.samplers, source.sampler),
                {boneOf[static_cast<std::size_t>(source.target_node)], static_cast<ClipChannel::Property>(*property)}));
            require((keys += channel.values.size()) <= maxClipKeys, "its animations have more than 4 million keys");
            clip.length = std::max(clip.length, channel.times.back());
        }
        model.clips.push_back(std::move(clip));
    }
}

}  // namespace mote::detail::gltf
