# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # Replaces a method that every query passes, with one that binds no method and makes no Proc for a call.
    #
    # Gems and apps patch the same methods, by prepending, by alias or by defining them anew. So a patch replaces only
    # the class's own method, and may be applied again whenever the class has been opened.
    module Patch
      PROBE = File.expand_path("..", __dir__).b.freeze
      # The class and the name of each patch.
      APPLIED = []

      # The block gets the name under which the original is kept, and gives the new method's source.
      def self.apply(owner, name, parameters)
        return unless own_names(owner).include?(name)

        original = Guards.own_method(owner, name)
        return if original.nil? || patched?(owner, name, original)

        APPLIED << [owner, name]
        kept = "railgauge_original_#{APPLIED.size}"
        hidden = owner.private_method_defined?(name)
        owner.send(:define_method, kept, original)
        owner.send(:private, kept)
        owner.send(:alias_method, name, name) # Keeps Ruby from warning of the redefinition.
        owner.class_eval("def #{name}(#{parameters}) #{yield kept} end", __FILE__, __LINE__)
        owner.send(:ruby2_keywords, name) if parameters.start_with?("*") && owner.respond_to?(:ruby2_keywords, true)
        owner.send(:private, name) if hidden
      end

      def self.own_names(owner)
        owner.instance_methods(false) + owner.private_instance_methods(false)
      end

      # A guard puts itself back in front of a patch, and the two must not go on taking turns.
      def self.patched?(owner, name, method)
        file = Array(method.source_location).first.to_s
        file == __FILE__ || (file.b.start_with?(PROBE) && APPLIED.include?([owner, name]))
      end
      private_class_method :patched?
    end
  end
end
