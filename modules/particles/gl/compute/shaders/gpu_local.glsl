// Adds a range of the CPU's billboards, with their keys, to a segment.

void moteRun() {
    moteEnterJob();
    uint first = moteOfPart(motePart.first);
    for (uint i = thread(); i < moteOfPart(motePart.count); i += stride()) {
        uint source = moteJob.drawn.firstLocal + i;
        moteSetKey(first + i, moteLocalKeys[source]);
        for (uint k = 0u; k < moteBillboardWords; k++)
            moteItems[(first + i) * moteBillboardWords + k] = moteLocalBillboards[source * moteBillboardWords + k];
    }
    moteFinishKeys(moteJob.drawn.segment);
}
