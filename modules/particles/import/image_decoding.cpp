#include <tiffio.h>
#include <zlib.h>

#include <algorithm>

#include "pictures.h"

namespace mote::foreign {
namespace {

constexpr std::size_t mostInflated = std::size_t{128} << 20U;
constexpr std::uint32_t longestTiffSide = 4096;

Diagnostic damaged() { return {.message = "can't read the image: it is damaged or too large"}; }

std::optional<std::string> inflated(std::string& packed) {
    z_stream stream{};
    constexpr int gzipOrZlib = MAX_WBITS + 32;
    if (inflateInit2(&stream, gzipOrZlib) != Z_OK) return std::nullopt;
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string bytes;
    int status = Z_OK;
    while (status == Z_OK && bytes.size() < mostInflated) {
        bytes.resize(std::max<std::size_t>(2 * bytes.size(), 65536));
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + stream.total_out);
        stream.avail_out = static_cast<uInt>(bytes.size() - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    bytes.resize(stream.total_out);
    return status == Z_STREAM_END ? std::optional(std::move(bytes)) : std::nullopt;
}

struct TiffSource {
    std::string_view bytes;
    toff_t place = 0;

    static TiffSource& of(thandle_t handle) { return *static_cast<TiffSource*>(handle); }
    static toff_t size(thandle_t handle) { return of(handle).bytes.size(); }

    static tmsize_t read(thandle_t handle, void* target, tmsize_t count) {
        TiffSource& self = of(handle);
        if (self.place > self.bytes.size()) return 0;
        const std::size_t copied =
            self.bytes.copy(static_cast<char*>(target), static_cast<std::size_t>(count), self.place);
        self.place += copied;
        return static_cast<tmsize_t>(copied);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        toff_t& place = of(handle).place;
        return place = offset + (from == SEEK_SET ? 0 : (from == SEEK_CUR ? place : size(handle)));
    }
};

Result<Image> decodeTiff(std::string_view bytes) {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    TiffSource source{bytes};
    const std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(
        TIFFClientOpen(
            "", "rm", &source, TiffSource::read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
            TiffSource::seek, [](thandle_t) { return 0; }, TiffSource::size, nullptr, nullptr),
        TIFFClose);
    if (!tiff) return damaged();
    const auto sizeOf = [&tiff](ttag_t tag) {
        std::uint32_t size = 0;
        TIFFGetField(tiff.get(), tag, &size);
        return size;
    };
    const std::uint32_t width = sizeOf(TIFFTAG_IMAGEWIDTH);
    const std::uint32_t height = sizeOf(TIFFTAG_IMAGELENGTH);
    const std::uint64_t piece = TIFFIsTiled(tiff.get()) != 0 ? TIFFTileSize64(tiff.get()) : TIFFStripSize64(tiff.get());
    if (std::min(width, height) == 0 || std::max(width, height) > longestTiffSide || piece > mostInflated)
        return damaged();
    std::vector<std::uint32_t> raster(std::size_t{width} * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, raster.data(), ORIENTATION_TOPLEFT, 1) == 0)
        return damaged();

    // libtiff's colours are always premultiplied by their alpha.
    Image image(static_cast<int>(width), static_cast<int>(height));
    std::transform(raster.begin(), raster.end(), image.data(), [](std::uint32_t pixel) {
        const std::uint32_t alpha = TIFFGetA(pixel);
        const auto straight = [alpha](std::uint32_t part) {
            return std::min(255U, (part * 255 + alpha / 2) / std::max(alpha, 1U));
        };
        return Image::Pixel(straight(TIFFGetR(pixel)), straight(TIFFGetG(pixel)), straight(TIFFGetB(pixel)), alpha);
    });
    return image;
}

}  // namespace

Result<Image> decodeImage(std::string bytes) {
    if (bytes.starts_with("\x1f\x8b") || bytes.starts_with('\x78')) {
        std::optional<std::string> unpacked = inflated(bytes);
        if (!unpacked) return damaged();
        bytes = std::move(*unpacked);
    }
    if (bytes.starts_with("II") || bytes.starts_with("MM")) return decodeTiff(bytes);
    return loadImage({}, Files([&bytes](const std::string& /*path*/) { return std::move(bytes); }));
}

}  // namespace mote::foreign
