#pragma once

#include "appearance.h"
#include "gpu_layout.h"

namespace mote::detail {

inline std::uint32_t narrowed(std::size_t number) { return static_cast<std::uint32_t>(number); }

/// The inputs of many commands, for one upload. Each `add` returns the index of the first word that it has added.
class InputList {
public:
    std::vector<Word> words;

    /// Also forgets the emitter programs that the list refers to, which must live until then.
    void clear();

    template <class Record>
    std::uint32_t add(const Record& record) {
        const std::uint32_t at = reserve<Record>(1);
        writeRecord(&words[at], record);
        return at;
    }

    /// `tick` has the members that depend on the kind of command. This call fills in the rest, from the row.
    std::uint32_t addTick(glsl::Tick tick, BlockContext context, const Instance& instance, const Emitter& emitter,
                          const SpawnRequest& request);
    /// `budget` is for all children on the GPU together.
    std::uint32_t addChild(const Instance& instance, const Emitter& child, std::size_t budget);
    /// Adds what the emitter's `LookDetail`s are made from, and tells `look` where that is.
    void addDetails(glsl::LookInputs& look, const RenderProgram& render, const SampleInputs& inputs);

private:
    /// A `glsl::Emitter` with its values, which further rows reuse while their parameters are the same.
    struct Shared {
        const EmitterProgram* program = nullptr;
        std::uint32_t at = 0;
        std::size_t firstParameter = 0;
    };

    template <class Record>
    std::uint32_t reserve(std::size_t count) {
        words.resize(words.size() + count * wordsOf<Record>, Word(0));
        return narrowed(words.size() - count * wordsOf<Record>);
    }
    template <class Record>
    void set(std::uint32_t first, std::size_t index, const Record& record) {
        writeRecord(&words[first + index * wordsOf<Record>], record);
    }

    /// Converts a sampler, and adds the keys that the result points at.
    glsl::Value valueOf(const Sampler& sampler, const SampleInputs& inputs);
    std::uint32_t addValues(const EmitterProgram& program, const SampleInputs& inputs);
    std::uint32_t addEmitter(const EmitterProgram& program, const SampleInputs& inputs);
    std::uint32_t findEmitter(const EmitterProgram& program, const SampleInputs& inputs);
    std::uint32_t addComponents(BlockContext& context, const Emitter& emitter);
    void addBirths(glsl::Tick& tick, const SpawnRequest& request);
    void addBursts(glsl::Child& inputs, const Instance& instance, const Emitter& child);
    std::uint32_t addLinks(const Instance& instance, const Emitter& child);

    std::vector<Shared> shared_;  ///< Sorted by program.
    std::vector<glm::vec4> parameters_;
    std::vector<glm::vec4> constants_;
};

/// Fills in all of the `LookInputs` but the camera and the styles.
glsl::LookInputs lookInputsOf(const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint);

}  // namespace mote::detail
