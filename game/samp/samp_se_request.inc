// From the pilots to the bridge.

// False if some pilots did not fit. They go first in the next request.
bool:SendRequest(slot)
{
    RequestLength = 0;
    PutText("samp-se 1 ");
    PutText(GameKey);
    PutCell(Session);
    PutCell(Sequence + 1);
    new headerLength = RequestLength, players = 0;
    for (; players < MAX_PLAYERS && RequestLength + PILOT_BYTES < MAX_REQUEST; players++)
    {
        PutPilot(NextPlayer);
        NextPlayer = (NextPlayer + 1) % MAX_PLAYERS;
    }
    if (RequestLength == headerLength && Since(SentTime) < HEARTBEAT_MS) return true;

    PutText("\nend\n");
    InFlight[slot] = ++Sequence;
    InFlightTime[slot] = SentTime = GetTickCount();
    HTTP(Sequence, HTTP_POST, Url, Request, ReplyCallback);
    return players == MAX_PLAYERS;
}

PutSeat(const kind[], playerid, boarding)
{
    PutText(kind);
    PutCell(playerid);
    PutCell(boarding);
}

PutPilot(playerid)
{
    if (Pilots[playerid][LeftBoarding]) PutSeat("\nL", playerid, Pilots[playerid][LeftBoarding]);
    Pilots[playerid][LeftBoarding] = 0;
    if (!Pilots[playerid][Vehicle]) return;

    new boarding = Pilots[playerid][Boarding], start = RequestLength;
    if (Pilots[playerid][HasNewSample] && Since(Pilots[playerid][SampleTime]) < FRESH_MS)
    {
        PutSeat("\nP", playerid, boarding);
        PutSample(playerid, Pilots[playerid][Vehicle]);
    }
    else if (Since(Pilots[playerid][ReportTime]) > LINK_LOST_MS / 2)
    {
        PutSeat("\nS", playerid, boarding); // paused: the getters would repeat themselves
    }
    Pilots[playerid][HasNewSample] = false;

    // Commands go one at a time, in the order typed, but letting go of the plane never waits.
    new oldest = NONE;
    for (new verb = VERB_ENGAGE + 1; verb < sizeof Verbs; verb++)
    {
        if (!ChatId[playerid][verb]) continue;
        if (oldest == NONE || ChatId[playerid][verb] < ChatId[playerid][oldest]) oldest = verb;
    }
    if (oldest != NONE) PutCommand(playerid, oldest);
    if (ChatId[playerid][VERB_ENGAGE]) PutCommand(playerid, VERB_ENGAGE);
    if (RequestLength > start) Pilots[playerid][ReportTime] = GetTickCount();
}

PutCommand(playerid, verb)
{
    PutSeat("\nC", playerid, Pilots[playerid][Boarding]);
    PutCell(ChatId[playerid][verb]);
    PutText(" ");
    PutText(Verbs[verb]);
    PutPlayersText(ChatArgument[playerid][verb]);
}

PutSample(playerid, vehicleid)
{
    new Float:values[10], KEY:keys, upDown, leftRight, gear = NONE;
    GetVehiclePos(vehicleid, values[0], values[1], values[2]);
    GetVehicleRotationQuat(vehicleid, values[3], values[4], values[5], values[6]);
    GetVehicleVelocity(vehicleid, values[7], values[8], values[9]);
    GetPlayerKeys(playerid, keys, upDown, leftRight);
    #if defined _INC_open_mp
        gear = _:GetVehicleLandingGearState(vehicleid);
    #endif

    PutCell(Pilots[playerid][SampleTime]);
    PutCell(GetVehicleModel(vehicleid));
    for (new i = 0; i < sizeof values; i++) PutCell(_:values[i]);
    PutCell(_:keys);
    PutCell(upDown);
    PutCell(leftRight);
    PutCell(gear);
}
