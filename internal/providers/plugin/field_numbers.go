package plugin

// The protobuf field numbers of tfplugin5.proto and tfplugin6.proto, grouped by message.
// They are the same in both protocols unless a name ends in V5 or V6.
const (
	// GetProviderSchema.Response
	schemasProvider    = 1
	schemasResources   = 2
	schemasDataSources = 3
	schemasDiagnostics = 4
	schemasEphemeral   = 8

	// An entry of a map field
	mapEntryKey   = 1
	mapEntryValue = 2

	// Schema and Schema.Block
	schemaBlock       = 2
	blockAttributes   = 2
	blockNestedBlocks = 3
	blockDeprecated   = 6

	// Schema.NestedBlock
	nestedBlockTypeName = 1
	nestedBlockBody     = 2
	nestedBlockNesting  = 3
	nestedBlockMinItems = 4
	nestedBlockMaxItems = 5

	// Schema.Attribute
	attributeName         = 1
	attributeType         = 2
	attributeRequired     = 4
	attributeOptional     = 5
	attributeComputed     = 6
	attributeSensitive    = 7
	attributeDeprecated   = 9
	attributeWriteOnlyV5  = 10
	attributeNestedTypeV6 = 10
	attributeWriteOnlyV6  = 11

	// Schema.Object, in protocol 6 only
	objectAttributes = 1
	objectNesting    = 3

	// ValidateProviderConfig.Request and Response
	validateProviderConfig      = 1
	validateProviderDiagnostics = 2

	// ValidateResourceConfig.Request and Response, and their equivalents for data sources and ephemeral resources
	validateTypeName     = 1
	validateConfig       = 2
	validateCapabilities = 3
	validateDiagnostics  = 1

	// ClientCapabilities
	capabilityWriteOnlyAllowed = 2

	// ConfigureProvider.Request and Response
	configureVersion     = 1
	configureConfig      = 2
	configureDiagnostics = 1

	// PlanResourceChange.Request and ApplyResourceChange.Request
	changeTypeName   = 1
	changePriorState = 2
	changeNextState  = 3
	changeConfig     = 4

	// PlanResourceChange.Response
	planPlannedState    = 1
	planRequiresReplace = 2
	planPlannedPrivate  = 3
	planDiagnostics     = 4
	planPlannedIdentity = 7

	// ApplyResourceChange.Request and Response
	applyPlannedPrivate  = 5
	applyPlannedIdentity = 7
	applyDiagnostics     = 3

	// DynamicValue
	dynamicValueMsgpack = 1

	// Diagnostic
	diagnosticSeverity  = 1
	diagnosticSummary   = 2
	diagnosticDetail    = 3
	diagnosticAttribute = 4

	// AttributePath and AttributePath.Step
	pathSteps         = 1
	stepAttributeName = 1
)
