#ifdef MOTE_COMPILES_TINYGLTF
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>
#endif
#include <cstring>

#include "disk.h"
#include "gltf_document.h"

namespace mote::detail::gltf {
namespace {

/// Limits the JSON's depth and size, since tinygltf builds a tree of all of it and walks that by recursion.
void requireModest(std::string_view bytes) {
    constexpr std::size_t binaryHeader = 20;
    if (bytes.starts_with("glTF") && bytes.size() >= binaryHeader) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[12], sizeof length);
        bytes = bytes.substr(binaryHeader, length);
    }
    std::size_t depth = 0;
    std::size_t values = 0;
    bool isInText = false;
    for (std::size_t i = 0; i < bytes.size(); i++) {
        const char letter = bytes[i];
        if (letter == '"') isInText = !isInText;
        if (isInText) {
            i += letter == '\\' ? 1 : 0;
            continue;
        }
        const bool opens = letter == '[' || letter == '{';
        depth += opens ? 1 : 0;
        depth -= depth > 0 && (letter == ']' || letter == '}') ? 1 : 0;
        values += opens || letter == ',' ? 1 : 0;
        require(depth <= deepestData, "it is nested too deeply");
        require(values <= mostData, "it has too many values");
    }
}

struct NamedFiles {
    const Files& files;
    std::size_t bytes;
};

/// A template, because newer versions of tinygltf have more callbacks, and need them all to be set.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks callbacksFor(NamedFiles& named) {
    Callbacks callbacks{};
    callbacks.user_data = &named;
    callbacks.FileExists = [](const std::string&, void*) { return true; };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& path,
                                 void* from) {
        NamedFiles& source = *static_cast<NamedFiles*>(from);
        const Result<std::string> bytes = source.files.read(fromUtf8(path), maxMeshMegabytes);
        source.bytes += bytes ? bytes.value().size() : 0;
        require(source.bytes <= maxMeshMegabytes << 20U, "with the files that it names, it is too large");
        if (bytes) out->assign(bytes.value().begin(), bytes.value().end());
        if (!bytes && error != nullptr) *error = bytes.diagnostics().front().message;
        return bytes.ok();
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; })
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 1;
            return true;
        };
    return callbacks;
}

bool keepImageBytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                    int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    // tinygltf doesn't check that a buffer view lies within its buffer.
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

}  // namespace

tinygltf::Model parse(const std::string& bytes, const MeshReading& reading) {
    requireModest(bytes);
    NamedFiles named{reading.files, bytes.size()};
    tinygltf::TinyGLTF reader;
    reader.SetFsCallbacks(callbacksFor(named));
    reader.SetImageLoader(keepImageBytes, nullptr);
    tinygltf::Model file;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const std::string folder = toUtf8(reading.path.parent_path());
    const bool ok =
        bytes.starts_with("glTF")
            ? reader.LoadBinaryFromMemory(&file, &error, &warning, reinterpret_cast<const unsigned char*>(bytes.data()),
                                          size, folder)
            : reader.LoadASCIIFromString(&file, &error, &warning, bytes.data(), size, folder);
    if (ok) return file;
    require(bytes.find("KHR_draco_mesh_compression") == std::string::npos &&
                bytes.find("_meshopt_compression") == std::string::npos,
            "compressed meshes aren't supported; export it plain");
    throw std::runtime_error(error.empty() ? "it is damaged" : error);
}

}  // namespace mote::detail::gltf
