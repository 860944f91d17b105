// Paints the built-in textures while Mote is built, so that a game only copies them. It writes the C++ that
// textures/builtin_textures.cpp includes.
//
//     mote-painter OUTPUT

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <string>

#include "painters.h"

namespace {

using namespace mote::detail::textures;

struct Recipe {
    const char* name;
    Painting (*paint)();
};

constexpr std::array recipes{
    Recipe{"square", paintSquare},        Recipe{"dot", paintDot},       Recipe{"spark", paintSpark},
    Recipe{"streak", paintStreak},        Recipe{"ring", paintRing},     Recipe{"star", paintStar},
    Recipe{"flake", paintFlake},          Recipe{"band", paintBand},     Recipe{"smoke", paintSmoke},
    Recipe{"flame", paintFlame},          Recipe{"noise", paintNoise},   Recipe{"cells", paintCells},
    Recipe{"fibres", paintFibres},        Recipe{"slash", paintSlash},   Recipe{"lightning", paintLightning},
    Recipe{"flare", paintFlare},          Recipe{"runes", paintRunes},   Recipe{"scorch", paintScorch},
    Recipe{"crack", paintCrack},          Recipe{"splash", paintSplash}, Recipe{"pixel_puff", paintPixelPuff},
    Recipe{"pixel_star", paintPixelStar},
};

int byteOf(float fraction) { return static_cast<int>(glm::clamp(fraction, 0.0F, 1.0F) * 510 + 1) / 2; }

/// What rounding to a byte takes from `fraction`, from minus half a step at 0 to half a step at 255.
int remainderOf(float fraction) {
    return byteOf(glm::clamp(fraction, 0.0F, 1.0F) * 255 - static_cast<float>(byteOf(fraction)) + 0.5F);
}

/// Writes an array with a string literal for each row, since compilers read those far faster than numbers, and
/// Microsoft's limits the length of each. Returns `name`.
template <class ByteOf>
std::string writeRows(std::ostream& out, const std::string& name, const Painting& painting, ByteOf byteFor) {
    out << "constexpr std::array<const char*, " << painting.size.y << "> " << name << "{\n";
    std::string row;
    for (const Paint& paint : painting.pixels) {
        const int byte = byteFor(paint);
        row += '\\';
        for (const int digit : {byte / 64, byte / 8 % 8, byte % 8}) row += static_cast<char>('0' + digit);
        if (std::ssize(row) < 4 * painting.size.x) continue;
        out << '"' << row << "\",\n";
        row.clear();
    }
    out << "};\n";
    return name;
}

/// Writes a texture's rows, and returns the initialiser of its `Baked`.
std::string bake(std::ostream& out, const std::string& name, const Painting& painting) {
    const auto grey = [](Paint paint) { return byteOf(paint.grey); };
    const auto alpha = [](Paint paint) { return byteOf(paint.alpha); };
    const auto remainder = [](Paint paint) { return remainderOf(paint.alpha); };
    const bool isWhite =
        std::all_of(painting.pixels.begin(), painting.pixels.end(), [&](Paint paint) { return grey(paint) == 255; });
    std::string entry =
        "Baked{\"" + name + "\", " + std::to_string(painting.size.x) + ", " + std::to_string(painting.framesPerSide);
    entry += ", " + writeRows(out, name + "Alpha", painting, alpha);
    entry += ", " + (isWhite ? "{}" : writeRows(out, name + "Grey", painting, grey));
    entry += ", " +
             (isWhite && painting.framesPerSide == 1 ? writeRows(out, name + "Remainder", painting, remainder) : "{}");
    return entry + "},\n";
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("Usage: mote-painter OUTPUT\n", stderr);
        return 2;
    }
    std::ofstream out(argv[1], std::ios::binary);
    std::string table;
    for (const Recipe& recipe : recipes) table += bake(out, recipe.name, recipe.paint());
    out << "constexpr std::array baked{\n" << table << "};\n";
    if (out.flush()) return 0;
    std::fprintf(stderr, "mote-painter can't write %s\n", argv[1]);
    return 1;
}
