extends RefCounted
## Gives a figure its model: the asset's own glTF, or else a mesh from the daemon that is as fine as it needs.

const Figure := preload("figure.gd")
const Json := preload("../protocol/json.gd")
const Model := preload("model.gd")
const Session := preload("../surface/session.gd")

## How wide a cell of a mesh may look, in the screen's pixels.
const CELL_PIXELS := 3.0


## `pixels` is the figure's radius on the screen, and `focus` is empty or as a `want` has it. The figure keeps the model
## that it has until the next has loaded. Returns whether one is still to come.
static func update(figure: Figure, pixels: float, focus: Dictionary, session: Session) -> bool:
	if figure.cannot_be_meshed:
		return false
	var asset := Json.record(session.document("assets"), figure.asset)
	var is_awaited := false
	if asset.has("fault"):
		session.warn("The asset %s cannot be meshed: %s" % [figure.asset.left(8), asset["fault"]])
		figure.cannot_be_meshed = true
		figure.is_missing = not figure.holding
		return false
	if asset.has("levels"):
		is_awaited = not _choose_mesh(figure, asset, pixels, focus, session)
	elif not figure.coming:
		figure.coming = session.hold_asset(figure.asset, Model.FORMATS)
		figure.is_missing = not figure.coming
	if not figure.coming:
		return is_awaited
	figure.is_missing = figure.coming.is_missing
	if figure.coming.model and figure.coming != figure.holding:
		for child in figure.body.get_children():
			child.free()
		figure.holding = figure.coming
		figure.body.add_child(figure.holding.model.instantiate())
	return is_awaited or figure.coming.is_loading()


## Returns whether the daemon lists the mesh that is needed.
static func _choose_mesh(figure: Figure, asset: Dictionary, pixels: float, focus: Dictionary, session: Session) -> bool:
	var levels := Json.list(asset, "levels")
	var cells := 2.0 * pixels / CELL_PIXELS
	var finest := levels.size() - 1
	# It takes a finer level at once, and a coarser one only when that is ample, so that it does not go to and fro.
	figure.level = clampi(figure.level, mini(levels.bsearch(cells), finest), mini(levels.bsearch(2.0 * cells), finest))
	var needed := {"level": float(figure.level)}
	if focus:
		needed["focus"] = focus
	# The coarsest level is quick to make, and stands in meanwhile.
	var listed := {}
	var best := {}
	for mesh: Dictionary in [needed] if figure.holding else [{"level": 0.0}, needed]:
		session.wants.add_asset(figure.asset, mesh, pixels)
		listed = _variant_for(asset, mesh)
		if listed:
			best = listed
	# It is held once, since to hold another would let go of one that is still loading.
	if best:
		figure.coming = session.library.hold(best)
	return not listed.is_empty()


static func _variant_for(asset: Dictionary, mesh: Dictionary) -> Dictionary:
	for variant: Dictionary in Json.list(asset, "variants"):
		if Json.equal(variant.get("level"), mesh["level"]) and Json.equal(variant.get("focus"), mesh.get("focus")):
			return variant
	return {}
