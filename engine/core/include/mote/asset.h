#pragma once

#include <mote/fields.h>
#include <mote/image.h>
#include <mote/mesh.h>

#include <memory>
#include <string>

namespace mote {

/// An `Image` or a `Mesh`, either named by a path (see `AssetPath`) or made in code. Only a named asset can be saved.
template <class T>
struct Asset {
    Asset() = default;
    Asset(const char* file) : path(file) {}
    Asset(std::string file) : path(std::move(file)) {}
    /// Renderers upload the data once, and keep the upload for as long as anyone else holds the pointer.
    Asset(std::shared_ptr<const T> made) : data(std::move(made)) {}
    Asset(std::shared_ptr<T> made) : data(std::move(made)) {}
    Asset(T made) : data(std::make_shared<const T>(std::move(made))) {}

    std::string path{};
    /// The image or mesh. With a `path`, null until the file has been read. An image without pixels stands for a
    /// texture that couldn't be read.
    std::shared_ptr<const T> data{};

    [[nodiscard]] bool isEmpty() const { return path.empty() && !data; }
    bool operator==(const Asset& other) const { return path == other.path && (!path.empty() || data == other.data); }
};

namespace detail {
const FieldType& fieldType(Tag<Asset<Image>>);
const FieldType& fieldType(Tag<Asset<Mesh>>);
}  // namespace detail

}  // namespace mote
