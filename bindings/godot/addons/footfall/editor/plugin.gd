@tool
extends EditorPlugin
## Adds Project > Tools > Export Footfall Level.

const MENU_ITEM := "Export Footfall Level..."

var _dialog: EditorFileDialog


func _enter_tree() -> void:
	_dialog = EditorFileDialog.new()
	_dialog.name = "FootfallLevelDialog"
	_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	_dialog.add_filter("*.glb", "Footfall level")
	_dialog.file_selected.connect(_export_to)
	EditorInterface.get_base_control().add_child(_dialog)
	add_tool_menu_item(MENU_ITEM, _ask_for_path)


func _exit_tree() -> void:
	remove_tool_menu_item(MENU_ITEM)
	_dialog.queue_free()


func _ask_for_path() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if scene == null:
		_tell("Open a scene to export it as a Footfall level.", EditorToaster.SEVERITY_WARNING)
		return
	_dialog.title = "Export Footfall Level"
	_dialog.current_file = scene.name.to_snake_case() + ".glb"
	_dialog.popup_file_dialog()


func _export_to(path: String) -> void:
	var exporter := FootfallLevelExporter.new()
	var error := exporter.export_scene(EditorInterface.get_edited_scene_root(), path)
	for warning in exporter.warnings:
		push_warning("Footfall: " + warning)
	if error == OK:
		_tell("Exported %d triangles to %s." % [exporter.triangle_count, path])
	else:
		_tell("Could not export %s: %s." % [path, exporter.failure], EditorToaster.SEVERITY_ERROR)


func _tell(text: String, severity := EditorToaster.SEVERITY_INFO) -> void:
	EditorInterface.get_editor_toaster().push_toast(text, severity)
