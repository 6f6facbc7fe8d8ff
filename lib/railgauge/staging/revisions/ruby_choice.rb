# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Staging
    module Revisions
      # Gives each variant its Ruby. Where revisions ask for different Rubies, that is part of the change, so a variant
      # that names none gets its revision's.
      class RubyChoice
        # @rbs @workload: Workload
        # @rbs @variants: Array[Variant]
        # @rbs @catalog: Rubies::Catalog
        # @rbs @pins: Hash[String?, RubyPins] -- by ref

        # The Ruby that `compare` takes from the app's experiment file must not hide a revision's change of Ruby.
        #: (Experiment) -> Experiment
        def self.without_inherited(experiment)
          return experiment if experiment.variants.none?(&:inherits_ruby?)

          variants = experiment.variants.map { |variant| variant.inherits_ruby? ? variant.with(ruby: nil) : variant }
          own_apps = experiment.workloads.reject(&:builtin)
          differ = own_apps.any? { |workload| new(workload, variants).settled.any?(&:ruby_from) }
          differ ? experiment.with(variants:) : experiment
        end

        #: (Workload, Array[Variant], ?catalog: Rubies::Catalog) -> void
        def initialize(workload, variants, catalog: Rubies::Catalog.new)
          @workload = workload
          @variants = variants
          @catalog = catalog
          @pins = {}
        end

        # The variants, such that each keeps its Ruby when it runs without the others.
        #: () -> Array[Variant]
        def settled
          file = differing_file
          @variants.map { |variant| (file && open?(variant)) ? variant.with(ruby_from: file) : variant }
        end

        # Takes one of `settled`.
        #: (Variant, notify: notify) -> Rubies::Interpreter
        def ruby_of(variant, notify:)
          file = variant.ruby_from
          pin = pins_of(variant).from(file) if file
          return Rubies::Interpreter.for(variant, &notify) unless pin

          listing = installed(pin, variant)
          notify.call("#{variant.name} runs on Ruby #{listing.label}, as its #{pin.file} asks")
          Rubies::Interpreter.for(variant.with(ruby: listing.executable))
        end

        private

        #: (Variant) -> bool
        def open?(variant) = variant.ruby.nil? && variant.build.nil? && variant.ruby_from.nil?

        #: () -> String?
        def differing_file
          return if @variants.uniq(&:ref).one? || @variants.none? { |variant| open?(variant) }

          # Those with a ref come first, since they refuse a folder that is in no repository.
          all_pins = @variants.partition(&:ref).flatten.map { |variant| pins_of(variant) }
          RubyPin::FILES.find { |file| all_pins.uniq { |pins| pins.from(file)&.wanted }.size > 1 }
        end

        #: (Variant) -> RubyPins
        def pins_of(variant)
          @pins[variant.ref] ||= begin
            commit = Checkout.new(@workload, variant).commit if variant.ref
            repository = Repository.around(@workload.root)
            raise InputError.new("#{@workload.root} is not in a git repository") unless repository

            RubyPins.new(@workload, repository, commit:)
          end
        end

        # The newest that will do. Within a range, the Ruby that runs Railgauge comes first.
        #: (RubyPin, Variant) -> Rubies::Listing
        def installed(pin, variant)
          listings = @catalog.all
          fitting = listings.select { |listing| pin.met_by?(listing) }
          own = fitting.find { |listing| File.identical?(listing.executable, RbConfig.ruby) }
          return own if own && pin.range.any?

          [own, *fitting].compact.max_by(&:numbers) || refuse(pin, variant, listings)
        end

        #: (RubyPin, Variant, Array[Rubies::Listing]) -> bot
        def refuse(pin, variant, listings)
          raise InputError.new(
            "the revisions differ in their Ruby: the #{pin.file} of variant #{variant.name} asks for #{pin.wanted}, " \
              "but this machine has only #{listings.map(&:label).uniq.join(", ")}",
            at: variant.location("ref"),
            hint: "run `railgauge rubies install #{pin.name || "VERSION"}`, or give every variant a `ruby`",
            variant: variant.name
          )
        end
      end
    end
  end
end
