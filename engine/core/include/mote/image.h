#pragma once

#include <mote/files.h>
#include <mote/host_macros.h>

#include <cstdint>
#include <filesystem>
#include <glm/ext/vector_uint4_sized.hpp>
#include <span>
#include <vector>

namespace mote {

/// Eight-bit sRGB pixels with straight alpha, in rows from the top.
class Image {
public:
    using Pixel = glm::u8vec4;

    Image() = default;
    Image(int width, int height, Pixel fill = Pixel(0));

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Pixel* data() { return pixels_.data(); }
    [[nodiscard]] const Pixel* data() const { return pixels_.data(); }
    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
    [[nodiscard]] Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] Pixel at(int x, int y) const { return pixels_[index(x, y)]; }

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
    }

    int width_ = 0;
    int height_ = 0;
    std::vector<Pixel> pixels_;
};

/// Reads PNG, JPEG, TGA or BMP, up to 8192 pixels each way.
Result<Image> loadImage(const std::filesystem::path& path, const Files& files = {});

Status savePng(const Image& image, const std::filesystem::path& path);

}  // namespace mote
