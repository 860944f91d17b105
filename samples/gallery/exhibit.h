#pragma once

#include <mote/particle_nodes.h>

#include "stage.h"

/// One scene file of the gallery, playing.
class Exhibit : public sample::Stage {
public:
    /// One of the scene's effect nodes, and what the user can change about it.
    struct Piece {
        mote::EffectNode* node = nullptr;
        std::vector<mote::ParameterValue> values{};  ///< One for each of its effect's parameters.
        std::vector<std::string> bursts{};           ///< The bursts that wait to be fired by name.
        double rested = 0;                           ///< Seconds since the effect finished.
    };

    /// A file that can't be loaded leaves the stage empty.
    Exhibit(mote::Window& shownIn, const std::filesystem::path& file);

    /// The file's errors and warnings.
    mote::Status status;
    std::vector<Piece> pieces;

    /// Updates the scene, and replays each effect a moment after it has finished.
    void advance(double seconds);
    void restart();
    void fireBursts();

private:
    int frames_ = 0;
};
