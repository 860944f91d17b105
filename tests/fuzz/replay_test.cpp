#include "support/support.h"
#include "targets.h"

TEST_CASE("each fuzz target accepts its seeds, and gets through each input that once found a fault") {
    for (const fuzz::Target& target : fuzz::targets()) {
        int seeds = 0;
        for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path(MOTE_SOURCE_DIR) /
                                                                    "tests/fuzz/inputs" / target.name)) {
            INFO(file.path().string());
            const bool isSeed = file.path().filename().string().starts_with("seed");
            const bool isAccepted = target.run(test::contentsOf(file.path()));
            CHECK((isAccepted || !isSeed));
            seeds += isSeed ? 1 : 0;
        }
        CHECK_GT(seeds, 0);
    }
}
