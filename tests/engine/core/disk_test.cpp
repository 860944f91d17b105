#include <mote/image.h>

#include "disk.h"
#include "support/support.h"

using namespace test;
using namespace std::string_literals;

TEST_CASE("text is decoded from UTF-8, UTF-16 and UTF-32, and other bytes pass unchanged") {
    const std::string text = "a: \xc3\xa9\xf0\x9f\x94\xa5";
    const std::string little = "a\0:\0 \0\xe9\0\x3d\xd8\x25\xdd"s;
    const std::string big = "\0a\0:\0 \0\xe9\xd8\x3d\xdd\x25"s;
    for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, little, "\xff\xfe" + little, big, "\xfe\xff" + big,
                                     "\xff\xfe\0\0a\0\0\0:\0\0\0 \0\0\0\xe9\0\0\0\x25\xf5\x01\0"s})
        CHECK_EQ(detail::asUtf8(bytes), text);
    for (const std::string& bytes : {""s, "a"s, "# caf\xe9\nb: 1"s}) CHECK_EQ(detail::asUtf8(bytes), bytes);
    CHECK_EQ(detail::asUtf8("\xff\xfe"
                            "a\0\x25\xdd"
                            "b\0"s),
             "a\0b"s);
}

TEST_CASE("a read-only file isn't replaced") {
    const TempFolder folder;
    const std::filesystem::path path = folder.write("a.effect.yaml", "locked");
    permissions(path, std::filesystem::perms::owner_read);
    checkContains(saveEffect(oneParticle(""), path).message(),
                  "a.effect.yaml: error: can't write the file: it is read-only");
    CHECK_EQ(contentsOf(path), "locked");
    permissions(path, std::filesystem::perms::owner_all);
    CHECK(saveEffect(oneParticle(""), path).ok());
    checkContains(contentsOf(path), "emitters");
}

TEST_CASE("a TGA or a BMP that is cut off anywhere is refused") {
    const TempFolder folder;
    const std::string pixels(std::size_t{64} * 4 * 3, '\x40');
    std::string runs;
    for (int i = 0; i < 64; i++) runs += "\x83\x40\x40\x40";
    const std::string size = "\0\0\0\0\0\0\0\0\0\x40\0\x04\0\x18\0"s;
    const std::string bmp =
        "BM\x36\x03\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x40\0\0\0\x04\0\0\0\x01\0\x18\0"s + std::string(24, '\0');
    const std::vector wholes{"\0\0\x02"s + size + pixels, "\0\0\x0a"s + size + runs, bmp + pixels};
    for (const std::string& whole : wholes) {
        CHECK(loadImage(folder.write("whole", whole)).value() == Image(64, 4, {64, 64, 64, 255}));
        for (std::size_t kept = whole.size() - 1; kept > 60; kept -= 7)
            checkContains(loadImage(folder.write("cut", whole.substr(0, kept))).message(),
                          "error: can't read the image");
    }
}
