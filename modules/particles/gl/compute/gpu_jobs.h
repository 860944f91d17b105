#pragma once

#include "draw_records.h"

/// The jobs that the kernels are given, and the records that the kernels keep between dispatches. An index into a
/// buffer counts its items: `uint`s, or words where the buffer holds records.
namespace mote::detail {

// clang-format off
/// Where a row's arrays are, and which they are.
#define MOTE_ROW_PLACE(X) \
    X(uint, state) X(uint, capacity) X(std::uint64_t, channels) X(uint, carrierArray) X(uint, trailArray) \
    X(uint, arrayCount) /* Which of the two counts of slots holds: */ X(uint, side)
MOTE_RECORD(RowPlace, MOTE_ROW_PLACE);

/// A job's part of what is drawn; see gpu_order.glsl.
#define MOTE_DRAWN_PART(X) \
    X(uint, part) X(uint, segment) /* For a ribbon's second sort: */ X(uint, nextSegment) X(Flag, isOrderless) \
    /* The count of slots that has the previews of births too, and a limit on it. */ \
    X(uint, shownSide) X(uint, most) \
    /* Looks or trail points: for each item, for the part as a whole, and before those of all parts. */ \
    X(uint, extraEach) X(uint, extraMore) X(uint, firstExtra) \
    /* The key of every billboard, if the part isn't sorted by depth. */ \
    X(uint, blockKey) X(uint, command) X(uint, firstLocal)
MOTE_RECORD(DrawnPart, MOTE_DRAWN_PART);

#define MOTE_JOB(X) \
    X(uint, firstGroup) X(uint, groups) /* Among the words of the `InputList`: */ X(uint, inputs) X(uint, look) \
    X(glsl::RowPlace, row) X(uint, counters) \
    /* In the scratch buffer: the lanes, the length of each, and the seconds that each newborn has to step. */ \
    X(uint, work) X(uint, lane) X(uint, leads) \
    X(uint, triggers) X(uint, triggerRoom) X(uint, batches) X(uint, batchRoom) \
    X(uint, subInstances) X(uint, nextSubInstances) X(uint, subInstanceRoom) X(uint, parentCounters) \
    X(uint, spare) X(uint, reported) X(uint, origin) \
    /* Among the measurements, or all bits set for none; and the samples of the light. */ \
    X(uint, bounds) X(uint, lights) X(uint, glows) X(uint, glowRoom) \
    X(glsl::DrawnPart, drawn) \
    /* For the CPU alone: the most items that the job can have, and how many it is likely to. */ \
    X(uint, most) X(uint, likely)
MOTE_RECORD(Job, MOTE_JOB);

#define MOTE_SEGMENT_JOB(X) X(uint, segment) X(uint, firstPart) X(uint, lastPart) X(Flag, isOrderless)
MOTE_RECORD(SegmentJob, MOTE_SEGMENT_JOB);

/// The arguments for one indirect draw. A part of 0 stands for the segment's start or end.
#define MOTE_CUT_JOB(X) \
    X(uint, segment) X(uint, command) X(uint, fromPart) X(uint, fromKey) X(uint, toPart) X(uint, toKey) \
    X(uint, vertices) X(uint, instancesEach) X(Flag, isMesh)
MOTE_RECORD(CutJob, MOTE_CUT_JOB);

/// Each row has these counters in its world's buffer. The first record there is the world's own, and counts its events.
#define MOTE_COUNTERS(X) \
    /* Slots in use, by the dead too, on each of two sides. */ \
    X(glm::uvec2, slots) X(uint, living) X(uint, admitted) \
    /* Totals, which wrap around. */ \
    X(uint, spawned) X(uint, dropped) X(uint, overflowed) X(uint, lostTriggers) \
    /* The lengths of lists, each with a copy from before the kernel that adds to the list. */ \
    X(uint, triggers) X(uint, triggerBase) X(uint, batches) X(uint, batchBase) X(uint, wanted) X(uint, wantedBase) \
    X(uint, nextSubInstances) X(uint, subInstanceBase) X(uint, events) X(uint, eventBase) X(uint, subInstances) \
    /* The births that come before the first spawn batch that found no room. */ \
    X(uint, placeable) X(uint, isChild)
MOTE_RECORD(Counters, MOTE_COUNTERS);

#define MOTE_PART(X) X(uint, first) X(uint, count) X(uint, firstExtra)
MOTE_RECORD(Part, MOTE_PART);

#define MOTE_SEGMENT(X) \
    /* Its first item, and after the sort's first pass, how many are seen and where those lie while they are sorted. */ \
    X(uint, first) X(uint, count) X(uint, firstSorted) X(uint, firstTile) X(uint, tiles) \
    /* The complement of the lowest key, and the highest; and how many low bits of a key the sort ignores. */ \
    X(glm::uvec2, keyRange) X(uint, shift)
MOTE_RECORD(Segment, MOTE_SEGMENT);

/// A particle as its trail needs it. Without a bounce since the tick, `cornerAge` is negative.
#define MOTE_TRAIL_VERTEX(X) \
    X(glm::vec3, position) X(float, size) X(glm::vec4, color) X(glm::vec3, across) X(float, age) \
    X(glm::vec3, corner) X(float, cornerAge) X(uint, ribbon) X(uint, id) X(uint, slot)
MOTE_RECORD(TrailVertex, MOTE_TRAIL_VERTEX);

/// The light that a particle gives, from a position relative to its emitter, and which of the row's lights it joins.
#define MOTE_GLOW(X) X(glm::vec3, position) X(float, size) X(glm::vec3, color) X(uint, light)
MOTE_RECORD(Glow, MOTE_GLOW);

/// As `LightGatherer::set` takes it.
#define MOTE_LIGHT_SUM(X) X(glm::vec4, place) X(glm::vec3, color)
MOTE_RECORD(LightSum, MOTE_LIGHT_SUM);

/// The arrays with a number for each item that is drawn. Two passes of the sort take turns in each of the last two.
#define MOTE_ITEM_ARRAYS(X) X(Order) X(Keys) X(Saved) X(Rests) X(OtherRests) X(Tails) X(OtherTails)
MOTE_GLSL_ENUM(ItemArray, MOTE_ITEM_ARRAYS)

#define MOTE_EVENT_STAGES(X) X(Mark) X(FindPlaces) X(Copy)
MOTE_GLSL_ENUM(EventStage, MOTE_EVENT_STAGES)

#define MOTE_RIBBON_STAGES(X) X(Key) X(Count) X(Write)
MOTE_GLSL_ENUM(RibbonStage, MOTE_RIBBON_STAGES)
// clang-format on

inline constexpr std::uint32_t noPlace = ~0U;

}  // namespace mote::detail
