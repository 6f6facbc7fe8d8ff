# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Puts a judge in front of Ruby's own methods. Unlike a guard, it binds no method per call, and works in Ractors.
    module Hook
      # The judge is a method such as "FileJudge.open". It gets the receiver and the arguments, which it may change, and
      # yields to make the call.
      def self.around(owner, names, judge)
        names.each do |name|
          replace(owner, name, "*arguments, &block") do |original|
            "::RailgaugeProbe::Fence::#{judge}(self, arguments) { #{original}(*arguments, &block) }"
          end
        end
      end

      # The same for a part of the probe that comes before the fence's own judge, such as "Outside::Sockets.connect".
      def self.before(owner, names, judge)
        names.each do |name|
          kept = "railgauge_inner_#{name}"
          next if owner.private_method_defined?(kept)

          redefine(owner, name, kept, "*arguments, &block") do
            "::RailgaugeProbe::#{judge}(self, arguments) { #{kept}(*arguments, &block) }"
          end
        end
      end

      # The block gets the name under which the original is kept, and gives the new method's source.
      def self.replace(owner, name, parameters, &source)
        return unless owner.private_method_defined?(name) || owner.method_defined?(name)
        return if Array(owner.instance_method(name).source_location).first == __FILE__

        redefine(owner, name, "railgauge_#{name}_#{owner.object_id.abs}", parameters, &source)
      end

      def self.redefine(owner, name, kept, parameters)
        hidden = owner.private_method_defined?(name)
        owner.send(:alias_method, kept, name)
        owner.send(:private, kept)
        owner.class_eval("def #{name}(#{parameters}) #{yield kept} end", __FILE__, __LINE__)
        owner.send(:ruby2_keywords, name) if parameters.start_with?("*") && owner.respond_to?(:ruby2_keywords, true)
        owner.send(:private, name) if hidden
      end

      # Lets every Ractor read the tables of rules.
      def self.share(*tables)
        tables.each { |table| Ractor.make_shareable(table) } if defined?(Ractor.make_shareable)
      end

      def self.in_main_ractor?
        !defined?(Ractor.main) || Ractor.current == Ractor.main
      end
    end
  end
end
