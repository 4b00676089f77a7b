-- name: PruneSimulations :execrows
DELETE FROM matches WHERE id IN (
    SELECT old.id FROM matches AS old WHERE old.asker = @asker AND old.asker <> '' AND (old.played_at < @played_before OR old.id NOT IN
        (SELECT kept.id FROM matches AS kept WHERE kept.asker = @asker AND kept.asker <> '' ORDER BY kept.played_at DESC LIMIT @keep))
    LIMIT 200);

-- name: PruneReplays :execrows
DELETE FROM replays WHERE match_id IN
    (SELECT old.match_id FROM replays AS old WHERE old.prunable_at > 0 AND old.prunable_at < @played_before LIMIT 200);

-- name: PruneComparisons :exec
DELETE FROM comparisons WHERE comparisons.team_id = @team_id AND comparisons.status <> 'running' AND (comparisons.created_at < @created_before OR id NOT IN
    (SELECT kept.id FROM comparisons AS kept WHERE kept.team_id = @team_id ORDER BY kept.created_at DESC LIMIT @keep));

-- name: PruneSources :exec
DELETE FROM sources WHERE sources.owner = @owner AND used_at < @used_before
    AND sources.hash NOT IN (SELECT drafts.hash FROM drafts WHERE drafts.team_id = @owner)
    AND sources.hash NOT IN (SELECT versions.hash FROM versions WHERE versions.owner = @owner)
    AND NOT EXISTS (SELECT 1 FROM comparisons WHERE comparisons.team_id = @owner AND comparisons.status = 'running')
    AND sources.hash NOT IN (SELECT home_hash FROM matches WHERE asker = @owner AND asker <> '')
    AND sources.hash NOT IN (SELECT away_hash FROM matches WHERE asker = @owner AND asker <> '');
