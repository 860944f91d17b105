#include "exhibit.h"

namespace {

constexpr double restBetweenPlays = 0.5;

void addNamedBursts(const mote::Effect& effect, std::vector<std::string>& names) {
    for (const mote::EffectPart& part : effect.definition().emitters) {
        if (const auto* nested = std::get_if<mote::NestedEffect>(&part)) {
            if (nested->effect) addNamedBursts(*nested->effect, names);
            continue;
        }
        for (const mote::Burst& burst : std::get<mote::EmitterDef>(part).emission.bursts) {
            if (!burst.name.empty() && std::ranges::count(names, burst.name) == 0) names.push_back(burst.name);
        }
    }
}

}  // namespace

Exhibit::Exhibit(mote::Window& shownIn, const std::filesystem::path& file) : Stage(shownIn), status(load(file)) {
    scene.root().forEach<mote::EffectNode>([this](mote::EffectNode& node) {
        Piece piece{.node = &node};
        for (const mote::Parameter& parameter : node.effect().definition().parameters)
            piece.values.push_back(parameter.value);
        addNamedBursts(node.effect(), piece.bursts);
        pieces.push_back(std::move(piece));
    });
}

void Exhibit::advance(double seconds) {
    // Loading and the first picture are slow, and their time would skip the start of a brief effect.
    if (frames_ < 2) {
        frames_++;
        seconds = 0;
    }
    for (Piece& piece : pieces) {
        piece.rested = piece.node->state() == mote::PlayState::Finished ? piece.rested + seconds : 0;
        if (piece.rested > restBetweenPlays) piece.node->play();
    }
    scene.update(seconds);
}

void Exhibit::restart() {
    for (const Piece& piece : pieces) piece.node->restart();
}

void Exhibit::fireBursts() {
    for (const Piece& piece : pieces) {
        for (const std::string& burst : piece.bursts) piece.node->fire(burst);
    }
}
