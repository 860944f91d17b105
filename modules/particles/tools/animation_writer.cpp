#include "animation_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

#include "disk.h"
#include "palette.h"

namespace mote::tools {
namespace {

/// The palette's last entry stands for a pixel that is unchanged from the frame before.
constexpr GifByteType unchanged = 255;
/// Browsers take less than this many hundredths of a second to mean a tenth.
constexpr int shortestDelay = 2;

bool putHeader(GifFileType* gif, const Image& first, const Palette& palette) {
    std::array<GifColorType, 256> colors{};
    std::transform(palette.colors().begin(), palette.colors().end(), colors.begin(), [](glm::u8vec3 color) {
        return GifColorType{color.r, color.g, color.b};
    });
    const ColorMapObject map{static_cast<int>(colors.size()), 8, false, colors.data()};
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> repeatForEver{1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, first.width(), first.height(), 8, 0, &map) == GIF_OK &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
           EGifPutExtensionBlock(gif, repeatForEver.size(), repeatForEver.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif) == GIF_OK;
}

bool putFrame(GifFileType* gif, const Image& frame, int delay, Palette& palette, std::vector<GifByteType>& shown) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, unchanged};
    std::array<GifByteType, 4> bytes{};
    EGifGCBToExtension(&control, bytes.data());
    std::vector<GifByteType> numbers;
    for (int y = 0; y < frame.height(); y++) {
        for (int x = 0; x < frame.width(); x++) {
            const GifByteType number = palette.numberOf(frame.at(x, y), x, y);
            numbers.push_back(std::exchange(shown[numbers.size()], number) == number ? unchanged : number);
        }
    }
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, bytes.size(), bytes.data()) == GIF_OK &&
           EGifPutImageDesc(gif, 0, 0, frame.width(), frame.height(), false, nullptr) == GIF_OK &&
           EGifPutLine(gif, numbers.data(), static_cast<int>(numbers.size())) == GIF_OK;
}

}  // namespace

glm::ivec2 gridFor(int frames) {
    const int square = static_cast<int>(std::ceil(std::sqrt(frames)));
    for (int columns = square; columns <= 2 * square; columns++) {
        if (frames % columns == 0) return {columns, frames / columns};
    }
    return {square, (frames + square - 1) / square};
}

Image makeSheet(std::span<const Image> frames, glm::ivec2 grid) {
    const glm::ivec2 cell(frames.front().width(), frames.front().height());
    Image sheet(cell.x * grid.x, cell.y * grid.y);
    for (int i = 0; i < std::ssize(frames); i++) {
        for (int y = 0; y < cell.y; y++)
            std::copy_n(frames[static_cast<std::size_t>(i)].data() + y * cell.x, cell.x,
                        &sheet.at(i % grid.x * cell.x, i / grid.x * cell.y + y));
    }
    return sheet;
}

Image crossFade(const Image& a, const Image& b, float fraction) {
    const auto weighted = [](glm::vec4 pixel) { return glm::vec4(glm::vec3(pixel), 1) * pixel.a; };
    Image mixed(a.width(), a.height());
    for (std::size_t i = 0; i < mixed.pixels().size(); i++) {
        const glm::vec4 sum = glm::mix(weighted(a.pixels()[i]), weighted(b.pixels()[i]), fraction);
        if (sum.a > 0) mixed.pixels()[i] = glm::round(glm::vec4(glm::vec3(sum) / sum.a, sum.a));
    }
    return mixed;
}

Status saveGif(std::span<const Image> frames, double seconds, const std::filesystem::path& path) {
    Palette palette(frames, unchanged);
    std::string bytes;
    const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
        static_cast<std::string*>(gif->UserData)->append(data, data + size);
        return size;
    };
    const auto close = [](GifFileType* gif) { EGifCloseFile(gif, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append, nullptr));
    bool ok = gif && putHeader(gif.get(), frames.front(), palette);

    std::vector<GifByteType> shown(frames.front().pixels().size(), unchanged);
    const auto timeOf = [&](std::size_t frame) {
        return std::lround(100 * seconds * static_cast<double>(frame) / static_cast<double>(frames.size()));
    };
    for (std::size_t i = 0; i < frames.size() && ok; i++)
        ok = putFrame(gif.get(), frames[i],
                      static_cast<int>(std::clamp<long>(timeOf(i + 1) - timeOf(i), shortestDelay, 65535)), palette,
                      shown);
    gif.reset();
    if (!ok) return Diagnostic{.file = detail::toUtf8(path), .message = "can't encode the GIF"};
    return detail::writeFile(path, bytes);
}

}  // namespace mote::tools
