"""What may be declared. Menus, autocomplete and validation all ask here."""
