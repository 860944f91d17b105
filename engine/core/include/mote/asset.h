#pragma once

#include <mote/fields.h>
#include <mote/image.h>
#include <mote/mesh.h>

#include <memory>
#include <string>

namespace mote {

/// An `Image` or a `Mesh`: named as by an `AssetPath`, or made in code. Only a named one can be saved.
template <class T>
struct Asset {
    Asset() = default;
    Asset(const char* file) : path(file) {}
    Asset(std::string file) : path(std::move(file)) {}
    /// Renderers upload it once, and keep it for as long as anyone shares it.
    Asset(std::shared_ptr<const T> made) : data(std::move(made)) {}
    Asset(std::shared_ptr<T> made) : data(std::move(made)) {}
    Asset(T made) : data(std::make_shared<const T>(std::move(made))) {}

    std::string path{};
    /// With a `path`, it is what has been read from there, if anything has; without pixels, a texture that couldn't be.
    std::shared_ptr<const T> data{};

    [[nodiscard]] bool isEmpty() const { return path.empty() && !data; }
    bool operator==(const Asset& other) const { return path == other.path && (!path.empty() || data == other.data); }
};

namespace detail {
const FieldType& fieldType(Tag<Asset<Image>>);
const FieldType& fieldType(Tag<Asset<Mesh>>);
}  // namespace detail

}  // namespace mote
