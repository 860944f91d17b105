// save-game write FILE saves a game's world and plays on, and save-game read FILE loads it and plays on. Both print the
// hash at the end, which has to be the same in any process and on any system. save-game check FILE only loads.
#include <fmt/format.h>

#include "disk.h"
#include "support/saved_game.h"

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    try {
        test::SavedGame game;
        if (std::string_view(argv[1]) == "write") {
            game.begin();
            const std::vector<std::byte> bytes = game.world.save().value();
            mote::detail::writeFile(argv[2], {reinterpret_cast<const char*>(bytes.data()), bytes.size()}).check();
        } else {
            const std::string bytes = mote::Files().read(argv[2], 512).value();
            game.world.load(std::as_bytes(std::span(bytes)), game.effects).check();
            if (std::string_view(argv[1]) == "check") return 0;
        }
        for (int frame = 0; frame < 150; frame++) game.playFrame(frame);
        fmt::print("{:016x} of {} particles\n", game.world.hash(), game.world.liveParticles());
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
