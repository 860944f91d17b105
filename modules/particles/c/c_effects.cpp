#include <mote/effect_file.h>

#include "c_support.h"
#include "disk.h"

namespace {

using namespace mote;

Files filesOf(const MoteLoadOptions* given) {
    const MoteLoadOptions options = c::read(given);
    const auto read = [options](const std::string& path) -> std::optional<std::string> {
        std::size_t size = 0;
        const void* bytes = options.read(options.user, path.c_str(), &size);
        if (bytes == nullptr) return std::nullopt;
        return std::string(static_cast<const char*>(bytes), size);
    };
    const Files files = options.read != nullptr ? Files(read) : Files();
    return options.within != nullptr ? files.within(detail::fromUtf8(options.within)) : files;
}

MoteEffect* wrapped(const Result<Effect>& effect, MoteMessages* messages) {
    c::setMessages(messages, effect.message());
    if (!effect) return nullptr;
    auto own = std::make_unique<MoteEffect>(MoteEffect{effect.value(), {}});
    for (std::size_t i = 0; i < own->effect.emitterCount(); i++)
        own->emitterNames.emplace_back(own->effect.emitterName(i));
    return own.release();
}

}  // namespace

const char* mote_version() { return MOTE_VERSION; }

MoteEffect* mote_effect_load(const char* path, const MoteLoadOptions* options, MoteMessages* messages) {
    return c::guarded(messages, [&] {
        return wrapped(loadEffect(detail::fromUtf8(c::textOf(path)), {}, filesOf(options)), messages);
    });
}

MoteEffect* mote_effect_parse(const char* text, const MoteLoadOptions* options, MoteMessages* messages) {
    return c::guarded(messages,
                      [&] { return wrapped(parseEffect(c::textOf(text), "text", {}, filesOf(options)), messages); });
}

void mote_effect_destroy(MoteEffect* effect) { delete effect; }

uint32_t mote_effect_emitter_count(const MoteEffect* effect) {
    return effect != nullptr ? static_cast<uint32_t>(effect->emitterNames.size()) : 0;
}

const char* mote_effect_emitter_name(const MoteEffect* effect, uint32_t index) {
    return index < mote_effect_emitter_count(effect) ? effect->emitterNames[index].c_str() : nullptr;
}
