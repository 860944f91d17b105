#include <fmt/format.h>
#include <mote/image.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "disk.h"
#include "image_decoding.h"

// Static, so that a host's own copy of stb and its settings stay apart from this one.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace mote {
namespace {

constexpr int maxSide = 8192;

/// The input callbacks for stb. They detect a truncated file, whose missing pixels stb would zero or leave unset.
struct ImageBytes {
    std::string_view left;
    const char* buffer = nullptr;  ///< stb's read-ahead buffer, where a short read is no error.
    bool isCutOff = false;

    static int read(void* user, char* data, int size) {
        ImageBytes& self = *static_cast<ImageBytes*>(user);
        if (self.buffer == nullptr) self.buffer = data;
        const auto count = static_cast<int>(self.left.copy(data, static_cast<std::size_t>(size)));
        self.isCutOff = self.isCutOff || count < (data == self.buffer ? 1 : size);
        skip(user, count);
        return count;
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<ImageBytes*>(user)->left;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int isAtEnd(void* user) { return static_cast<ImageBytes*>(user)->left.empty() ? 1 : 0; }
};

}  // namespace

Image::Image(int width, int height, Pixel fill)
    : width_(std::max(width, 0)), height_(std::max(height, 0)), pixels_(index(0, height_), fill) {}

Result<Image> loadImage(const std::filesystem::path& path, const Files& files) {
    const Result<std::string> file = files.read(path);
    if (!file) return file.diagnostics();
    return detail::decodeImage(file.value(), detail::toUtf8(path));
}

Result<Image> detail::decodeImage(std::string_view bytes, const std::string& file) {
    const auto failure = [&file](std::string_view cause) {
        return Diagnostic{.file = file, .message = fmt::format("can't read the image: {}", cause)};
    };
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, &channels) == 0) {
        return failure("it is not a PNG, JPEG, TGA or BMP file");
    }
    if (width > maxSide || height > maxSide || height < -maxSide) {
        return failure(fmt::format("it is {}x{}, and the limit is {} each way", width, height, maxSide));
    }
    ImageBytes source{bytes};
    const stbi_io_callbacks callbacks{ImageBytes::read, ImageBytes::skip, ImageBytes::isAtEnd};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels || width < 1 || height < 1) return failure("it is damaged");
    if (source.isCutOff) return failure("it is cut off");

    try {
        Image image(width, height);
        std::memcpy(&image.data()->r, pixels.get(), image.pixels().size_bytes());
        return image;
    } catch (const std::bad_alloc&) {
        return failure("there is not enough memory for it");
    }
}

Status savePng(const Image& image, const std::filesystem::path& path) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (image.width() == 0 || image.height() == 0 ||
        stbi_write_png_to_func(append, &bytes, image.width(), image.height(), 4, image.data(), 0) == 0) {
        return Diagnostic{.file = detail::toUtf8(path), .message = "can't write the image: it is empty or too large"};
    }
    return detail::writeFile(path, bytes);
}

}  // namespace mote
