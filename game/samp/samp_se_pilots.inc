// Who is at a plane's controls, and their HUD.

// The plane whose controls they are at, or 0.
PlaneOf(playerid)
{
    if (GetPlayerState(playerid) != PLAYER_STATE_DRIVER) return 0;
    new vehicleid = GetPlayerVehicleID(playerid);
    switch (GetVehicleModel(vehicleid))
    {
        case 460, 476, 511, 512, 513, 519, 520, 553, 577, 592, 593: return vehicleid;
    }
    return 0;
}

public OnPlayerUpdate(playerid)
{
    new vehicleid = GameKey[0] ? PlaneOf(playerid) : 0;
    if (vehicleid != Pilots[playerid][Vehicle])
    {
        Leave(playerid);
        if (vehicleid) Board(playerid, vehicleid);
    }
    // The getters hold this packet until the next, so only its time has to be kept.
    Pilots[playerid][SampleTime] = GetTickCount();
    Pilots[playerid][HasNewSample] = true;
    return 1;
}

public OnPlayerStateChange(playerid, PLAYER_STATE:newstate, PLAYER_STATE:oldstate)
{
    if (oldstate == PLAYER_STATE_DRIVER) Leave(playerid);
    return 1;
}

public OnPlayerDisconnect(playerid, reason)
{
    Leave(playerid);
    return 1;
}

Board(playerid, vehicleid)
{
    Pilots[playerid][Vehicle] = vehicleid;
    Pilots[playerid][Boarding] = ++Serial;
    Pilots[playerid][AnswerTime] = Pilots[playerid][SteeredTime] = GetTickCount() - 1;
    Pilots[playerid][HudMode] = MODE_OFF;
    Pilots[playerid][HudAltitude] = Pilots[playerid][HudHeading] = NONE;
    for (new verb = 0; verb < sizeof Verbs; verb++) ChatId[playerid][verb] = 0;

    new PlayerText:hud = CreatePlayerTextDraw(playerid, 500.0, 360.0, FirstHudText);
    Pilots[playerid][Hud] = hud;
    PlayerTextDrawFont(playerid, hud, TEXT_DRAW_FONT:1);
    PlayerTextDrawLetterSize(playerid, hud, 0.25, 1.2);
    PlayerTextDrawSetOutline(playerid, hud, 1);
    PlayerTextDrawShow(playerid, hud);
    HudText[playerid][0] = '\0';
}

Leave(playerid)
{
    if (!Pilots[playerid][Vehicle]) return;
    Pilots[playerid][Vehicle] = 0;
    Pilots[playerid][LeftBoarding] = Pilots[playerid][Boarding];
    PlayerTextDrawDestroy(playerid, Pilots[playerid][Hud]);
}

// Made of numbers and our own words alone.
ShowHud(playerid)
{
    new mode = Pilots[playerid][HudMode], text[64], altitude[16] = "hold", heading[16] = "hold";
    new altitudeM = Pilots[playerid][HudAltitude], headingDeg = Pilots[playerid][HudHeading];
    if (mode == MODE_ON && Since(Pilots[playerid][SteeredTime]) > LINK_LOST_MS) mode = MODE_WAITING;
    if (Since(Pilots[playerid][AnswerTime]) > LINK_LOST_MS) mode = MODE_NO_LINK;
    if (altitudeM != NONE) format(altitude, sizeof altitude, "%d m", altitudeM);
    if (headingDeg != NONE) format(heading, sizeof heading, "%03d", headingDeg);

    format(text, sizeof text, "AP %s~n~~w~ALT %s~n~HDG %s", ModeNames[mode], altitude, heading);
    if (HudText[playerid][0] && !strcmp(text, HudText[playerid])) return;
    HudText[playerid] = text;
    PlayerTextDrawSetString(playerid, Pilots[playerid][Hud], text);
}
