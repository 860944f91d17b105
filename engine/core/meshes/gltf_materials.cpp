#include <fmt/format.h>

#include <map>

#include "disk.h"
#include "gltf_document.h"
#include "image_decoding.h"
#include "scalar_text.h"
#include "stable_math.h"

namespace mote::detail::gltf {
namespace {

float factorOf(double number, double most = 1) { return number > 0 ? static_cast<float>(std::min(number, most)) : 0; }

/// The number `key` of an extension, or with `item` that element of the array `key`.
float numberIn(const tinygltf::ExtensionMap& extensions, const char* extension, const char* key, float otherwise,
               int item = -1) {
    const auto found = extensions.find(extension);
    if (found == extensions.end() || !found->second.Has(key)) return otherwise;
    const tinygltf::Value& member = found->second.Get(key);
    const tinygltf::Value& value = item >= 0 && item < static_cast<int>(member.ArrayLen()) ? member.Get(item) : member;
    return value.IsNumber() ? static_cast<float>(std::clamp(value.GetNumberAsDouble(), -1e6, 1e6)) : otherwise;
}

template <class Info>
UvMapping mappingOf(const Info& info) {
    const auto number = [&info](const char* key, float otherwise, int item = -1) {
        return numberIn(info.extensions, "KHR_texture_transform", key, otherwise, item);
    };
    const glm::vec2 turn = directionOfDegrees(glm::degrees(number("rotation", 0)));
    return {static_cast<int>(number("texCoord", static_cast<float>(std::clamp(info.texCoord, 0, 100)))),
            glm::mat3(glm::vec3(turn.x, -turn.y, 0) * number("scale", 1, 0),
                      glm::vec3(turn.y, turn.x, 0) * number("scale", 1, 1),
                      glm::vec3(number("offset", 0, 0), number("offset", 0, 1), 1))};
}

TextureWrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat;
}

class MaterialReader {
public:
    MaterialReader(const tinygltf::Model& file, MeshReading& reading) : file_(file), reading_(reading) {}

    ModelMaterial read(const tinygltf::Material& source) {
        mapping.reset();
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        using Shading = ModelMaterial::Shading;
        ModelMaterial material{
            .shading = source.extensions.contains("KHR_materials_unlit") ? Shading::Unlit : Shading::Physical,
            .metallic = factorOf(pbr.metallicFactor),
            .roughness = factorOf(pbr.roughnessFactor),
            .normalScale = static_cast<float>(std::clamp(source.normalTexture.scale, -100.0, 100.0)),
            .isDoubleSided = source.doubleSided,
            .colorMap = textureOf(pbr.baseColorTexture)};
        for (std::size_t i = 0; i < std::min<std::size_t>(pbr.baseColorFactor.size(), 4); i++)
            material.color[static_cast<int>(i)] = factorOf(pbr.baseColorFactor[i]);
        const float strength = numberIn(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength", 1);
        for (std::size_t i = 0; i < std::min<std::size_t>(source.emissiveFactor.size(), 3); i++)
            material.emissive[static_cast<int>(i)] = factorOf(source.emissiveFactor[i] * strength, 1e4);
        if (source.alphaMode == "MASK") material.alphaCutoff = factorOf(source.alphaCutoff, 2);
        if (source.alphaMode == "BLEND") material.alphaCutoff = 0.5F;
        if (reading_.level != MeshDetail::Model) return material;

        if (source.alphaMode == "BLEND")
            reading_.warn(
                fmt::format("the material {} is see-through, and is drawn with an alpha mask", quote(source.name)));
        if (source.occlusionTexture.index >= 0) reading_.warn("occlusion textures aren't supported, and are left out");
        material.emissiveMap = textureOf(source.emissiveTexture);
        material.normalMap = textureOf(source.normalTexture);
        material.metallicRoughnessMap = textureOf(pbr.metallicRoughnessTexture);
        // Without the emissive texture, the whole surface would glow.
        if (source.emissiveTexture.index >= 0 && !material.emissiveMap.image) material.emissive = glm::vec3(0);
        return material;
    }

    std::optional<UvMapping> mapping;  ///< That of the first texture of the material read last.

private:
    template <class Info>
    ModelTexture textureOf(const Info& info) {
        if (info.index < 0) return {};
        if (!mapping) mapping = mappingOf(info);
        if (mapping != mappingOf(info)) {
            reading_.warn(
                "a texture with other coordinates than its material's first isn't supported, and is left out");
            return {};
        }
        const tinygltf::Texture& texture = itemAt(file_.textures, info.index);
        if (texture.source < 0) {
            reading_.warn("a texture that is no PNG or JPEG is left out");
            return {};
        }
        const tinygltf::Sampler sampler =
            texture.sampler >= 0 ? itemAt(file_.samplers, texture.sampler) : tinygltf::Sampler();
        return {imageAt(texture.source), wrapOf(sampler.wrapS), wrapOf(sampler.wrapT),
                sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }

    std::shared_ptr<const Image> imageAt(int index) {
        const auto [known, isNew] = images_.try_emplace(index);
        if (!isNew) return known->second;
        const tinygltf::Image& image = itemAt(file_.images, index);
        std::span<const unsigned char> bytes = image.image;
        if (image.bufferView >= 0) {
            bytes = bytesOfView(file_, image.bufferView);
            bytes = bytes.first(std::min(bytes.size(), itemAt(file_.bufferViews, image.bufferView).byteLength));
        }
        const std::string name =
            !image.uri.empty() ? image.uri : (image.name.empty() ? std::to_string(index) : image.name);
        // tinygltf doesn't say why it couldn't read an image file, so reading it again gets the reason.
        return known->second = reading_.keep(
                   bytes.empty() ? loadImage(reading_.path.parent_path() / fromUtf8(withForwardSlashes(image.uri)),
                                             reading_.files)
                                 : decodeImage({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, name),
                   name);
    }

    const tinygltf::Model& file_;
    MeshReading& reading_;
    std::map<int, std::shared_ptr<const Image>> images_;
};

}  // namespace

std::vector<UvMapping> readMaterials(const tinygltf::Model& file, MeshReading& reading, ModelData& model) {
    MaterialReader reader(file, reading);
    std::vector<UvMapping> mappings;
    for (const tinygltf::Material& source : file.materials) {
        model.materials.push_back(reader.read(source));
        mappings.push_back(reader.mapping.value_or(UvMapping()));
    }
    return mappings;
}

}  // namespace mote::detail::gltf
