// From the bridge to the planes. Every write to a vehicle is here.

public SampSeReply(sequence, code, const reply[])
{
    for (new slot = 0; slot < MAX_IN_FLIGHT; slot++)
    {
        if (InFlight[slot] == sequence) InFlight[slot] = 0;
    }
    if (code != 200)
    {
        // Codes below 100 mean different things on the two servers.
        if (code != LastFailure) printf("samp_se_autopilot: no link to %s (code %d)", Url, code);
        LastFailure = code;
        return;
    }
    LastFailure = 0;

    new at = 0, session, echoed, length = strlen(reply);
    if (!TakeText(reply, at, "samp-se 1 ") || !TakeText(reply, at, BridgeKey)) return;
    if (!TakeCell(reply, at, session) || !TakeCell(reply, at, echoed)) return;
    if (session != Session || echoed != sequence || strcmp(reply[length - 5], "\nend\n")) return;
    while (TakeLineEnd(reply, at) && reply[at]) ReadLine(reply, at, sequence);
}

ReadLine(const reply[], &at, sequence)
{
    new kind = reply[at++], playerid, boarding;
    if (!TakeCell(reply, at, playerid) || !TakeCell(reply, at, boarding)) return;
    if (!(0 <= playerid < MAX_PLAYERS) || !Pilots[playerid][Vehicle]) return;
    // A write goes to whatever the player drives by then, so check that it is the same flight.
    if (boarding != Pilots[playerid][Boarding] || PlaneOf(playerid) != Pilots[playerid][Vehicle]) return;

    Pilots[playerid][AnswerTime] = GetTickCount();
    switch (kind)
    {
        case 'R': ReadRates(playerid, reply, at);
        case 'V': ReadNudge(playerid, reply, at);
        case 'H': ReadHud(playerid, reply, at, sequence);
        case 'M': ReadMessage(playerid, reply, at);
    }
}

ReadRates(playerid, const reply[], &at)
{
    new time, Float:rates[3];
    if (!TakeCell(reply, at, time) || !TakeVector(reply, at, rates, 0.2)) return;
    if (Since(time) > FRESH_MS || Since(time) >= Since(Pilots[playerid][SteeredTime])) return;
    Pilots[playerid][SteeredTime] = time;

    // To the world frame, by the newest attitude. The server gives that one's conjugate.
    new vehicleid = Pilots[playerid][Vehicle], Float:w, Float:x, Float:y, Float:z;
    GetVehicleRotationQuat(vehicleid, w, x, y, z);
    new Float:tx = 2.0 * (z * rates[1] - y * rates[2]);
    new Float:ty = 2.0 * (x * rates[2] - z * rates[0]);
    new Float:tz = 2.0 * (y * rates[0] - x * rates[1]);
    new Float:east = rates[0] + w * tx + z * ty - y * tz;
    new Float:north = rates[1] + w * ty + x * tz - z * tx;
    new Float:up = rates[2] + w * tz + y * tx - x * ty;
    if (AreFinite(east, north, up)) SetVehicleAngularVelocity(vehicleid, east, north, up);
}

// A nudge acts only beside the rates that it came with.
ReadNudge(playerid, const reply[], &at)
{
    new time, Float:nudge[3], Float:x, Float:y, Float:z;
    if (!TakeCell(reply, at, time) || !TakeVector(reply, at, nudge, 0.2)) return;
    if (Since(time) > FRESH_MS || time != Pilots[playerid][SteeredTime]) return;
    GetVehicleVelocity(Pilots[playerid][Vehicle], x, y, z);
    if (!AreFinite(x, y, z)) return;
    SetVehicleVelocity(Pilots[playerid][Vehicle], x + nudge[0], y + nudge[1], z + nudge[2]);
}

ReadHud(playerid, const reply[], &at, sequence)
{
    new values[HUD_VALUES];
    for (new i = 0; i < HUD_VALUES; i++)
    {
        if (!TakeCell(reply, at, values[i])) return;
    }
    if (!(0 <= values[HUD_MODE] < MODE_NO_LINK) || !(0 <= values[HUD_NOTICE] < sizeof Notices)) return;
    if (!(0 <= values[HUD_VERTICAL] < sizeof VerticalNames)) return;
    if (!(0 <= values[HUD_LATERAL] < sizeof LateralNames)) return;
    if (sequence < Pilots[playerid][HudSequence]) return;
    Pilots[playerid][HudSequence] = sequence;
    HudValues[playerid] = values;
}

ReadMessage(playerid, const reply[], &at)
{
    new id, message[144];
    if (!TakeCell(reply, at, id)) return;
    new bool:awaited = id == 0; // 0 is news, and not an answer
    for (new verb = 0; verb < sizeof Verbs; verb++)
    {
        if (ChatId[playerid][verb] != id) continue;
        ChatId[playerid][verb] = 0;
        awaited = true;
    }
    TakeMessage(reply, at, message);
    if (awaited) Tell(playerid, message);
}
