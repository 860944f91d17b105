#include <mote/particle_nodes.h>
#include <mote/scene_file.h>

#include "support/support.h"

using namespace test;

namespace {

std::vector<std::filesystem::path> filesEndingIn(const std::string& ending) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR "/assets")) {
        if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
    }
    return files;
}

}  // namespace

TEST_CASE("every library effect loads without a word, shows something, drops nothing, and is in the gallery") {
    const std::string gallery = contentsOf(MOTE_SOURCE_DIR "/docs/gallery.md");
    std::size_t inLibrary = 0;
    for (const std::filesystem::path& file : filesEndingIn(".effect.yaml")) {
        INFO(file.string());
        const Result<Effect> effect = loadEffect(file);
        REQUIRE_EQ(effect.message(), "");
        Rig rig(effect.value());
        std::size_t shown = 0;
        for (int i = 0; i < 10; i++) shown += rig.play(0.1).drawn().size();
        CHECK_GT(shown, 0);
        CHECK_EQ(rig.play(9).counts().dropped, 0);
        CHECK(parseEffect(formatEffect(rig.effect, file).value(), file).value().definition() ==
              rig.effect.definition());
        if (file.parent_path().filename() != "effects") continue;
        checkContains(gallery, file.filename().string());
        inLibrary++;
    }
    CHECK_GE(inLibrary, 32);
}

TEST_CASE("every scene of the assets loads without a word, and has a camera") {
    const std::vector<std::filesystem::path> files = filesEndingIn(".scene.yaml");
    CHECK_GT(files.size(), 16);
    for (const std::filesystem::path& file : files) {
        Scene scene;
        CHECK_EQ(loadScene(scene, file).message(), "");
        CHECK(scene.camera != nullptr);
    }
}
