#include "observe.h"

#include "appearance.h"
#include "orienter.h"
#include "stable_math.h"

namespace mote::detail {
namespace {

/// Makes the triggers and events of one instance's particles.
class Observer {
public:
    Observer(BlockContext& context, Workspace& workspace, const TickInfo& tick, const Task& task)
        : context_(context), workspace_(workspace), tick_(tick), task_(task), program_(*task.emitter->program) {}

    void birthsAndCarriers(const TickStart& tickStart) {
        const Numbers diedAt = valuesOf(context_, program_.diedAtChannel);
        for (std::size_t i = 0; i < context_.count; i++) {
            if (diedAt[i] > 0) continue;
            const bool isNewborn = tickStart.age[i] == 0;
            if (isNewborn && listens(When::Birth))
                addTrigger(When::Birth, i, tickStart.dt[i], tickStart.position[i], tickStart.velocity[i]);
            if (!listens(When::Attached)) continue;
            Trigger& trigger = addTrigger(When::Attached, i, context_.sweep.timeLeft[i], position(i), velocity(i));
            trigger.isNewborn = isNewborn;
            trigger.isDead = (context_.dead[i / 64] >> i % 64 & 1U) != 0;
            trigger.bornMoment = momentOf(tickStart.dt[i]);
            trigger.bornAt = toWorldAt(tickStart.dt[i]) * tickStart.position[i];
        }
    }

    void collision(const Contact& contact) {
        const glm::vec3 normal =
            context_.frame.isLocal ? toWorldAt(contact.timeLeft).basis * contact.normal : contact.normal;
        if (listens(When::Collision)) {
            Trigger& trigger =
                addTrigger(When::Collision, contact.index, contact.timeLeft, contact.position, contact.rebound);
            trigger.occurrence = contact.occurrence;
            trigger.direction = normal;
        }
        if (reports(When::Collision))
            addEvent(Event::Type::Collision, contact.index, contact.timeLeft, contact.position, contact.velocity)
                .normal = normal;
    }

    void death(std::size_t i) {
        const float timeLeft = context_.sweep.timeLeft[i];
        if (listens(When::Death)) addTrigger(When::Death, i, timeLeft, position(i), velocity(i));
        if (reports(When::Death)) addEvent(Event::Type::Death, i, timeLeft, position(i), velocity(i));
    }

private:
    [[nodiscard]] bool listens(When when) const { return (program_.triggers & maskOf(when)) != 0; }
    [[nodiscard]] bool reports(When when) const { return (reportedFor(tick_, task_) & maskOf(when)) != 0; }
    [[nodiscard]] glm::vec3 position(std::size_t i) const { return vectorsAt(context_.channels, PositionX)[i]; }
    [[nodiscard]] glm::vec3 velocity(std::size_t i) const { return vectorsAt(context_.channels, VelocityX)[i]; }
    [[nodiscard]] float momentOf(float timeLeft) const {
        return std::clamp(1 - timeLeft / context_.tickSeconds, 0.0F, 1.0F);
    }

    [[nodiscard]] Pose toWorldAt(float timeLeft) const { return task_.emitter->simToWorldAt(momentOf(timeLeft)); }

    const AppearanceBlock& looks() {
        if (!looks_) looks_ = appear(context_, program_, 0.0F);
        return *looks_;
    }

    Trigger& addTrigger(When when, std::size_t i, float timeLeft, glm::vec3 where, glm::vec3 speed) {
        glm::vec3 direction = speed;
        if (context_.channels.has(DriftX)) speed += vectorsAt(context_.channels, DriftX)[i];
        if (context_.frame.isLocal) {
            const Pose toWorld = toWorldAt(timeLeft);
            speed = toWorld.basis * speed + task_.emitter->frameVelocityAt(where);
            where = toWorld * where;
            direction = toWorld.basis * direction;
        }
        Trigger& trigger = workspace_.triggers.emplace_back();
        trigger.when = when;
        trigger.id = context_.channels.ids()[i];
        trigger.moment = momentOf(timeLeft);
        trigger.position = where;
        trigger.velocity = speed;
        trigger.direction = direction;
        trigger.life = when == When::Birth ? 0 : context_.channels[Age][i] / context_.channels[Lifetime][i];
        if (program_.childrenNeedLooks) {
            trigger.color = {looks().red[i], looks().green[i], looks().blue[i]};
            trigger.size = looks().size[i];
        }
        if (program_.childrenNeedFrames) addFrame(trigger, i);
        return trigger;
    }

    void addFrame(Trigger& trigger, std::size_t i) {
        const Frame& frame = context_.frame;
        if (!orienter_) orienter_.emplace(program_, frame);
        glm::vec3 motion = velocity(i);
        if (context_.channels.has(DriftX)) motion += vectorsAt(context_.channels, DriftX)[i];
        if (program_.heading && glm::length(motion) <= restingSpeed)
            motion = vectorsAt(context_.channels, *program_.heading)[i];
        glm::vec3 angles(0, 0, looks().rotation[i]);
        if (program_.render.tilts) angles = {tiltOf(context_, i, context_.channels[Age][i]), angles.z};
        const glm::quat turn =
            orienter_->turnOf(turnAt(context_.channels, i), frame.isLocal ? frame.turn * motion : motion);
        trigger.turn = angles == glm::vec3(0) ? turn : turn * rotationOfEuler(angles);
        trigger.end = frame.isLocal ? toWorldAt(context_.sweep.timeLeft[i]) * position(i) : position(i);
    }

    Event& addEvent(Event::Type type, std::size_t i, float timeLeft, glm::vec3 where, glm::vec3 speed) {
        const Instance& instance = *task_.instance;
        Particle particle = particleAt(looks(), i, *task_.emitter, instance.tint);
        const Pose toWorld = toWorldAt(timeLeft);
        particle.position = toWorld * where;
        particle.velocity = toWorld.basis * speed;
        particle.age -= timeLeft - context_.sweep.timeLeft[i];
        const float fraction = std::clamp(task_.start + (task_.end - task_.start) * momentOf(timeLeft), 0.0F, 1.0F);
        return workspace_.events.emplace_back(
            Event{type, instance.handle, instance.tag, tick_.worldTime + fraction * tick_.worldTickSeconds, particle});
    }

    BlockContext& context_;
    Workspace& workspace_;
    const TickInfo& tick_;
    const Task& task_;
    const EmitterProgram& program_;
    std::optional<AppearanceBlock> looks_;
    std::optional<Orienter> orienter_;
};

}  // namespace

void observeBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, const TickStart& start) {
    const InstanceBlock& block = *workspace.block;
    std::span<Contact> contacts = workspace.contacts;
    if (context.instanceOfLane != nullptr) {
        std::sort(contacts.begin(), contacts.end(), [&context](const Contact& a, const Contact& b) {
            return std::pair(context.instanceOfLane[a.index], a.order) <
                   std::pair(context.instanceOfLane[b.index], b.order);
        });
    }
    const bool watchesDeaths = (watchedFor(tick, *block.members().front().task) & maskOf(When::Death)) != 0;
    for (std::size_t n = 0; n < block.members().size(); n++) {
        const BlockInstance& instance = block.instances()[n];
        BlockBits dead = bitsOf(context.dead, instance);
        const auto hasContact = [&] { return !contacts.empty() && contacts.front().index < instance.end; };
        if (start.age == nullptr && !hasContact() && !(watchesDeaths && isAnySet(dead))) continue;

        const Scratch::Scope scope(context.scratch);
        BlockContext own = context.narrowedTo(instance);
        own.dead = dead.data();
        const std::size_t first = instance.begin;
        const std::size_t firstTrigger = workspace.triggers.size();
        Observer observer(own, workspace, tick, *block.members()[n].task);
        if (start.age != nullptr) {
            observer.birthsAndCarriers({offsetBy(start.dt, first), offsetBy(start.position, first),
                                        offsetBy(start.velocity, first), start.age + first});
        }
        for (; hasContact(); contacts = contacts.subspan(1)) {
            Contact contact = contacts.front();
            contact.index -= instance.begin;
            observer.collision(contact);
        }
        for (std::size_t word = 0; watchesDeaths && word < dead.size(); word++)
            forEachBit(dead[word], word * 64, [&observer](std::size_t i) { observer.death(i); });
        if (workspace.triggers.size() > firstTrigger)
            block.members()[n].triggers->extend(workspace.triggers, firstTrigger);
    }
}

}  // namespace mote::detail
